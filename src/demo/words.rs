//! A demo's words in another language. The same wasm plays in every edition, so they are translated
//! on their way to the reader. `templates/arena/engine/words.js` does the same in the page.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::declaration::{Declaration, Poster};

/// How the library escapes the text in a poster. The ampersand comes last.
const ESCAPES: [(&str, &str); 4] = [
    ("<", "&#60;"),
    (">", "&#62;"),
    ("\"", "&#34;"),
    ("&", "&#38;"),
];

/// Pairs of an original text and its translation, in the order in which they are tried. A `{name}` in
/// an original stands for any text within a sentence.
#[derive(Clone, Debug, Default, Hash)]
pub struct DemoWords(Vec<(String, String)>);

impl DemoWords {
    /// Whole texts are tried first, and then the patterns that say the most.
    pub fn new(words: BTreeMap<String, String>) -> Self {
        let mut words = Vec::from_iter(words);
        words.sort_by_cached_key(|(original, _)| {
            let (fixed, names) = split(original);
            (!names.is_empty(), Reverse(fixed.concat().len()))
        });
        Self(words)
    }

    /// The names of a text's placeholders.
    pub fn placeholders(text: &str) -> Vec<&str> {
        split(text).1
    }

    /// The translation of a text, or else that of each of its sentences. What has none stays.
    pub fn say(&self, text: &str) -> String {
        self.find(text).unwrap_or_else(|| {
            let said = sentences(text).map(|it| self.find(it).unwrap_or_else(|| it.to_owned()));
            Vec::from_iter(said).join(" ")
        })
    }

    fn find(&self, text: &str) -> Option<String> {
        self.0.iter().find_map(|(original, translation)| {
            let values = capture(original, text)?;
            let (fixed, names) = split(translation);
            let mut said = fixed[0].to_owned();
            for (name, after) in names.iter().zip(&fixed[1..]) {
                // What a placeholder has caught may be a word of the demo too, such as a colour.
                let value = values.get(name).copied().unwrap_or_default();
                let word = self.0.iter().find(|(original, _)| original == value);
                said.extend([word.map_or(value, |(_, word)| word.as_str()), after]);
            }
            Some(said)
        })
    }

    /// The pairs that a running demo may need, which leaves out the sentences that only its page shows.
    pub fn for_drawing(&self, declaration: &Declaration) -> Vec<&(String, String)> {
        let shown = [&declaration.description, &declaration.help];
        let pairs = self.0.iter();
        Vec::from_iter(pairs.filter(|(original, _)| !shown.contains(&original)))
    }

    /// Translates what a demo declares. A parameter's choices stay as they are, since pages and
    /// palettes name them, and are translated where they are shown.
    pub(super) fn apply_to_declaration(&self, declaration: &mut Declaration) {
        let Declaration {
            title,
            description,
            help,
            controls,
            pads,
            params,
            values,
            ..
        } = declaration;
        let texts = [title, description, help]
            .into_iter()
            .chain(controls.iter_mut().map(|control| &mut control.label))
            .chain(pads.iter_mut().flat_map(|it| [&mut it.face, &mut it.label]))
            .chain((params.iter_mut()).flat_map(|it| [&mut it.label, &mut it.unit]))
            .chain(values.iter_mut().map(|value| &mut value.label));
        for text in texts.filter(|text| !text.is_empty()) {
            *text = self.say(text);
        }
    }

    /// Translates a poster's status and each of its `<text>` elements.
    pub(super) fn apply_to_poster(&self, mut poster: Poster) -> Poster {
        if self.0.is_empty() {
            return poster;
        }
        let translate = |piece: &str| {
            let (before, text) = piece.strip_suffix("</text>")?.rsplit_once('>')?;
            let text = (ESCAPES.iter()).fold(text.to_owned(), |text, (plain, escaped)| {
                text.replace(escaped, plain)
            });
            let said = (ESCAPES.iter().rev()).fold(self.say(&text), |text, (plain, escaped)| {
                text.replace(plain, escaped)
            });
            Some(format!("{before}>{said}</text>"))
        };
        let pieces = poster.svg.split_inclusive("</text>");
        let svg = pieces.map(|piece| translate(piece).unwrap_or_else(|| piece.to_owned()));
        poster.svg = svg.collect();
        poster.status = self.say(&poster.status);
        poster
    }
}

/// Divides a text at each space that follows `.`, `!` or `?`.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut last = ' ';
    text.split(move |c| matches!((std::mem::replace(&mut last, c), c), ('.' | '!' | '?', ' ')))
}

/// A text's fixed pieces, and the names of the placeholders between them.
fn split(text: &str) -> (Vec<&str>, Vec<&str>) {
    let (mut fixed, mut names, mut start) = (Vec::new(), Vec::new(), 0);
    for (at, _) in text.match_indices('{') {
        let is_name = |name: &&str| {
            !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
        };
        let inner = text[at + 1..].split_once('}').map(|(name, _)| name);
        if let Some(name) = inner.filter(is_name) {
            fixed.push(&text[start..at]);
            names.push(name);
            start = at + name.len() + 2;
        }
    }
    fixed.push(&text[start..]);
    (fixed, names)
}

/// What each placeholder stands for, if the whole text matches. Each takes as little as it can.
fn capture<'a>(pattern: &'a str, text: &'a str) -> Option<BTreeMap<&'a str, &'a str>> {
    let (fixed, names) = split(pattern);
    let mut rest = text.strip_prefix(fixed[0])?;
    let mut values = BTreeMap::new();
    for (index, (name, after)) in names.iter().zip(&fixed[1..]).enumerate() {
        let value;
        (value, rest) = match index + 1 == names.len() {
            true => (rest.strip_suffix(after)?, ""),
            false => rest.split_once(after)?,
        };
        if sentences(value).count() > 1 {
            return None;
        }
        values.insert(*name, value);
    }
    rest.is_empty().then_some(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words() -> DemoWords {
        let pairs = [
            ("{who} won", "{who} gewinnt"),
            ("{who} won {n} of {all}", "{n}/{all} für {who}"),
            ("Nobody won", "Unentschieden"),
            ("Red", "Rot"),
            ("a < b", "\"x\" & <y>"),
        ];
        DemoWords::new(pairs.map(|(a, b)| (a.to_owned(), b.to_owned())).into())
    }

    #[test]
    fn a_whole_text_wins_and_placeholders_are_translated_too() {
        for (text, said) in [
            ("Nobody won", "Unentschieden"),
            ("Red won", "Rot gewinnt"),
            ("Ann won 2 of 3", "2/3 für Ann"),
            ("Red won!", "Red won!"),
            ("Redder", "Redder"),
            ("Time is up. Red won", "Time is up. Rot gewinnt"),
        ] {
            assert_eq!(words().say(text), said);
        }
    }

    #[test]
    fn a_translation_stays_text_in_a_poster() {
        let poster = words().apply_to_poster(Poster {
            svg: "<g><text x=\"1\">a &#60; b</text><text>&#38;#60;</text></g>".to_owned(),
            ..Poster::default()
        });
        let text = "&#34;x&#34; &#38; &#60;y&#62;";
        let expected = format!("<g><text x=\"1\">{text}</text><text>&#38;#60;</text></g>");
        assert_eq!(poster.svg, expected);
    }
}

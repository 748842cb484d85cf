//! What the words of a fence ask for: no directives, or mdBook's classes and hidden lines.

use super::dialect::Dialect;
use super::directive;

/// The words of a fence's info string, of which the first is the language.
fn words(info: &str) -> impl Iterator<Item = &str> {
    info.split([',', ' ', '\t']).filter(|word| !word.is_empty())
}

/// Whether a fence has the word `literal`. Within a quoted title, that is only a word of the title.
pub fn is_literal(info: &str) -> bool {
    let mut options = info
        .contains("literal")
        .then(|| directive::fence_options(info))
        .into_iter()
        .flatten();
    options.any(|(key, value)| value.is_none() && words(&key).any(|word| word == "literal"))
}

/// The classes that mdBook gives a fence's `<code>`, by which a book's CSS and scripts find it.
pub fn classes(info: &str) -> Option<String> {
    let words = Vec::from_iter(words(info));
    (!words.is_empty()).then(|| format!("language-{}", words.join(" ")))
}

/// Takes the prefixes off a fence's hidden lines, and says which they are, counted from 0.
pub fn hidden_lines(info: &str, code: String, dialect: Dialect) -> (String, Vec<usize>) {
    let Some(prefixes) = dialect.hidden_line_prefixes() else {
        return (code, Vec::new());
    };
    let language = words(info).next();
    let is_rust = language == Some("rust");
    let prefix = words(info)
        .find_map(|word| word.strip_prefix("hidelines="))
        .or_else(|| Some(prefixes.get(language?)?.as_str()))
        .filter(|prefix| !prefix.is_empty() && !is_rust);
    let (mut text, mut hidden) = (String::with_capacity(code.len()), Vec::new());
    for (index, line) in code.split_terminator('\n').enumerate() {
        let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
        let (rest, is_hidden) = match prefix {
            Some(prefix) => rest
                .strip_prefix(prefix)
                .map_or((rest, false), |rest| (rest, true)),
            None if !is_rust => (rest, false),
            None if rest.starts_with("##") => (&rest[1..], false),
            None if rest == "#" => ("", true),
            None => rest
                .strip_prefix("# ")
                .map_or((rest, false), |rest| (rest, true)),
        };
        text.extend([indent, rest, "\n"]);
        hidden.extend(is_hidden.then_some(index));
    }
    (text, hidden)
}

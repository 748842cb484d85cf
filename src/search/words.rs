//! Splits text into search terms. `templates/scripts/search/words.js` splits it in the same way.

use super::fold;

/// A longer word is indexed by this many of its first characters.
const LONGEST: usize = 40;

/// The most symbols in an operator, as in `..=`.
const LONGEST_OPERATOR: usize = 3;

/// How a term stands to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermKind {
    /// It is the next word.
    Word,
    /// It is a piece of the same word.
    Part,
}

/// Calls `found` with each term, in lower case and without accents.
///
/// An identifier is a term, and so is each of its parts. Scripts that put no space between words
/// give each character with the one after it. An operator is a term if it stands alone.
pub fn for_each(text: &str, found: impl FnMut(&str, TermKind)) {
    let mut splitter = Splitter {
        term: String::new(),
        found,
    };
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        if byte <= b' ' {
            at += 1;
        } else if is_symbol(byte) {
            at += span(&bytes[at..], is_symbol);
            let is_alone = (start == 0 || bytes[start - 1] <= b' ')
                && bytes.get(at).is_none_or(|&next| next <= b' ');
            if is_alone && is_operator(&bytes[start..at]) {
                (splitter.found)(&text[start..at], TermKind::Word);
            }
        } else {
            at += span(
                &bytes[at..],
                |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'),
            );
            let ends_word = |&next: &u8| !matches!(next, b'A'..=b'Z' | b'_' | b'+' | b'#' | 0x7F..);
            // Most words are their own terms.
            if at - start <= LONGEST && bytes.get(at).is_none_or(ends_word) {
                (splitter.found)(&text[start..at], TermKind::Word);
            } else {
                at = start + splitter.run(&text[start..]);
            }
        }
    }
}

/// The number of bytes at the start that pass the test.
fn span(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    let other = bytes.iter().position(|&byte| !test(byte));
    other.unwrap_or(bytes.len())
}

fn is_symbol(byte: u8) -> bool {
    byte.is_ascii_punctuation() && byte != b'_'
}

/// Whether text is a few symbols, none of them a quote, a bracket or a sentence's own mark.
pub fn is_operator(text: &[u8]) -> bool {
    (1..=LONGEST_OPERATOR).contains(&text.len())
        && !matches!(text, b"." | b":" | b"-")
        && text
            .iter()
            .all(|byte| b"!#$%&*+-./:<=>?@^|~".contains(byte))
}

struct Splitter<F> {
    term: String,
    found: F,
}

impl<F: FnMut(&str, TermKind)> Splitter<F> {
    /// Splits the letters of one kind that `text` starts with, and gives the length that it read.
    fn run(&mut self, text: &str) -> usize {
        let Some(first) = text.chars().next().filter(|&c| fold::is_letter(c)) else {
            return text.ceil_char_boundary(1);
        };
        if is_unspaced(first) {
            let length = unspaced_length(text);
            self.pairs(&fold::without_marks(&text[..length]));
            return length;
        }
        let end = text.find(|c| !fold::is_letter(c) || is_unspaced(c));
        let (word, after) = text.split_at(end.unwrap_or(text.len()));
        // These make the names C++ and C#, unless a word follows, as in `page#id`.
        let signs = ["++", "#"].into_iter().find(|signs| {
            let rest = after.strip_prefix(signs);
            rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
        });
        let signs = signs.unwrap_or_default();
        if word.is_ascii() {
            self.word(word, signs);
        } else {
            self.word(&fold::without_marks(word), signs);
        }
        word.len() + signs.len()
    }

    /// `spawn_timer` and `spawnTimer` also give `spawn` and `timer`; `HTMLElement`, `HTML` and `Element`.
    fn word(&mut self, word: &str, signs: &str) {
        let word = word.trim_matches('_');
        if word.is_empty() {
            return;
        }
        self.emit(word, signs, TermKind::Word);
        if !signs.is_empty() {
            self.emit(word, "", TermKind::Part);
        }
        if !word.is_ascii()
            && let Some(stem) = fold::arabic_stem(word)
        {
            self.emit(stem, "", TermKind::Part);
        }
        let bytes = word.as_bytes();
        let mut start = 0;
        for at in 1..bytes.len() {
            let starts_part = bytes[at].is_ascii_uppercase()
                && (!bytes[at - 1].is_ascii_uppercase()
                    || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase));
            if starts_part || bytes[at] == b'_' {
                if start < at {
                    self.emit(&word[start..at], "", TermKind::Part);
                }
                start = at + usize::from(!starts_part);
            }
        }
        if start > 0 {
            self.emit(&word[start..], "", TermKind::Part);
        }
    }

    fn emit(&mut self, word: &str, signs: &str, kind: TermKind) {
        self.term.clear();
        if word.is_ascii() {
            self.term.push_str(&word[..word.len().min(LONGEST)]);
            self.term.make_ascii_lowercase();
        } else {
            fold::push_lower(&mut self.term, word);
            if let Some((end, _)) = self.term.char_indices().nth(LONGEST) {
                self.term.truncate(end);
            }
        }
        self.term.push_str(signs);
        (self.found)(&self.term, kind);
    }

    /// The last character is a term too, so that a query of one character finds it.
    fn pairs(&mut self, run: &str) {
        for (at, first) in run.char_indices() {
            let length: usize = run[at..].chars().take(2).map(char::len_utf8).sum();
            let is_part = at > 0 && length == first.len_utf8();
            let kind = if is_part {
                TermKind::Part
            } else {
                TermKind::Word
            };
            (self.found)(&run[at..at + length], kind);
        }
    }
}

/// The length of the unspaced text that `text` starts with, which may go on in the next line.
fn unspaced_length(text: &str) -> usize {
    let mut length = 0;
    for (at, c) in text.char_indices() {
        if fold::is_letter(c) && (is_unspaced(c) || !c.is_alphanumeric() && c != '_') {
            length = at + c.len_utf8();
        } else if c != '\n' || at > length {
            break;
        }
    }
    length
}

/// Thai, Lao, Myanmar, Khmer, kana, Han, and Hangul, whose words carry their particles.
pub fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{E00}'..='\u{EFF}' | '\u{1000}'..='\u{11FF}' | '\u{1780}'..='\u{17FF}'
        | '\u{3005}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{F900}'..='\u{FAFF}'
        | '\u{FF66}'..='\u{FF9F}' | '\u{20000}'..='\u{3FFFF}')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The script that splits queries is held to the same cases.
    #[test]
    fn text_gives_the_terms_that_the_script_expects() {
        let cases = include_str!("words.json");
        let cases: Vec<(String, String)> = serde_json::from_str(cases).unwrap();
        for (text, expected) in cases {
            let mut terms = Vec::new();
            for_each(&text, |term, kind| match kind {
                TermKind::Word => terms.push(term.to_owned()),
                TermKind::Part => terms.push(format!("({term})")),
            });
            assert_eq!(terms.join(" "), expected);
        }
    }

    proptest! {
        #[test]
        fn a_term_is_never_empty_and_needs_no_escape(text in "(\\PC|[ -\u{7F}\n]){0,40}") {
            for_each(&text, |term, _| {
                assert!(!term.is_empty() && !term.contains([' ', '\n', '"', '\\']));
            });
        }
    }
}

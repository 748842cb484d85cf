//! Takes from a word all that a reader may not type. `templates/scripts/search/fold.js` does the same.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Arabic joins these to the front of a word: "the", alone or after "and", "with", "as" or "for".
const ARTICLES: [&str; 6] = ["وال", "بال", "كال", "فال", "ال", "لل"];

/// It joins those same particles to a word with no article too.
const PARTICLES: [&str; 5] = ["و", "ب", "ك", "ف", "ل"];

/// The soft hyphen and the joiners, which lie within a word and do not show.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200D}' | '\u{2060}')
}

pub fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || is_combining_mark(c) || is_invisible(c)
}

/// Accents, the vowel points of Hebrew and Arabic, Arabic's stretching line, and variation selectors.
fn is_optional(c: char) -> bool {
    matches!(c,
        '\u{300}'..='\u{36F}' | '\u{591}'..='\u{5C7}' | '\u{640}' | '\u{64B}'..='\u{65F}' | '\u{670}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}')
}

/// A word in its plainest letters. It keeps its case, which marks the parts of an identifier.
pub fn without_marks(word: &str) -> String {
    let is_kept = |&c: &char| is_letter(c) && !is_optional(c) && !is_invisible(c);
    word.nfkd().filter(is_kept).nfc().collect()
}

/// Appends a word in lower case, with a stand-in for each letter that Unicode does not take apart.
pub fn push_lower(term: &mut String, word: &str) {
    for c in word.chars().flat_map(char::to_lowercase) {
        match c {
            'ß' => term.push_str("ss"),
            'æ' => term.push_str("ae"),
            'œ' => term.push_str("oe"),
            'þ' => term.push_str("th"),
            'ł' => term.push('l'),
            'ø' => term.push('o'),
            'đ' | 'ð' => term.push('d'),
            'ħ' => term.push('h'),
            'ı' => term.push('i'),
            'ς' => term.push('σ'),
            'ة' => term.push('ه'),
            'ى' | 'ی' => term.push('ي'),
            'ک' => term.push('ك'),
            _ => term.push(c),
        }
    }
}

/// An Arabic word without its prefix, if it seems to have one.
pub fn arabic_stem(word: &str) -> Option<&str> {
    let strip = |prefixes: &[&str], least: usize| {
        let mut stems = prefixes.iter().filter_map(|each| word.strip_prefix(*each));
        stems.find(|stem| stem.chars().count() >= least)
    };
    strip(&ARTICLES, 2).or_else(|| strip(&PARTICLES, 3))
}

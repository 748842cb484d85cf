//! The keys by which `templates/scripts/search/spelling.js` finds the terms near a misspelt word.
//!
//! One typo leaves either the first half of a word or its second half as it should be. So each term
//! is listed forwards and backwards, and either half leads to a short stretch of a sorted table. The
//! term's length follows its first two letters there, which keeps the stretch short for a short word.

use super::words::is_unspaced;

const SHORTEST: usize = 3;

/// A term's two keys, or none if it is a number, an operator, a pair of characters or very short.
pub fn keys(term: &str) -> impl Iterator<Item = String> {
    let length = term.chars().count();
    let is_word =
        length >= SHORTEST && term.contains(|c: char| c.is_alphabetic() && !is_unspaced(c));
    let keys = is_word.then(|| {
        [
            key('>', term.chars(), length),
            key('<', term.chars().rev(), length),
        ]
    });
    keys.into_iter().flatten()
}

fn key(direction: char, mut letters: impl Iterator<Item = char>, length: usize) -> String {
    let mut key = String::with_capacity(length + 2);
    key.push(direction);
    key.extend(letters.by_ref().take(2));
    key.push(char::from(b'a' + (length % 26) as u8));
    key.extend(letters);
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_are_listed_and_in_both_directions() {
        assert_eq!(Vec::from_iter(keys("frame")), [">frfame", "<emfarf"]);
        assert_eq!(["dt", "1000", "..="].map(|term| keys(term).count()), [0; 3]);
    }
}

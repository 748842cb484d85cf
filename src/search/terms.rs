//! One page's share of the index: each of its terms, and enough about where it stands to guess
//! whether a query is a phrase or a heading of the page.
//!
//! A term's posting is written in digits of six bits:
//!
//! | Digits | Meaning |
//! |---|---|
//! | 1 | The flags below, and in the low three bits the number of doublings of its count |
//! | 2 | A bit for each section that holds it |
//! | 2 | A bit for each word that follows it, chosen by that word's first two characters |
//! | 2 | Only with `IN_HEADING`: a bit for each section whose heading holds it |
//!
//! Sections and words share their twelve bits, so these can suggest a match that is not there. The
//! browser settles that when it reads the page.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::text::VisibleText;
use super::words::{self, TermKind};

pub const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

const MASK_BITS: u32 = 12;
const MOST_DOUBLINGS: u32 = 7;

const IN_HEADING: u32 = 8;
const IN_TITLE: u32 = 16;
/// The page is a demo's source, which should come after the prose that explains it.
const IN_SOURCE: u32 = 32;

/// One page's terms, each written as the term, a space, its posting and a space.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Terms(String);

impl Terms {
    pub fn read(title: &str, description: Option<&str>, html: &str) -> Self {
        let VisibleText { text, headings } = VisibleText::of(html);
        let mut tally = TermTally::new(title, description);
        let mut done = 0;
        for heading in headings {
            tally.add(&text[done..heading.start], 0);
            done = heading.end;
            tally.section += 1;
            tally.add(&text[heading], IN_HEADING);
        }
        tally.add(&text[done..], 0);
        tally.into_terms()
    }

    /// For a page of source code.
    pub fn of_code(title: &str, description: Option<&str>, code: &str) -> Self {
        let mut tally = TermTally::new(title, description);
        tally.add(code, 0);
        for posting in &mut tally.postings {
            posting.flags |= IN_SOURCE;
        }
        tally.into_terms()
    }

    /// Each term with its posting.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut fields = self.0.split_ascii_whitespace();
        std::iter::from_fn(move || fields.next().zip(fields.next()))
    }
}

#[derive(Default)]
struct Posting {
    count: u32,
    flags: u32,
    sections: u32,
    followers: u32,
    headings: u32,
}

/// A page's terms as they are counted.
struct TermTally {
    /// The position in `postings` of each term.
    numbers: FxHashMap<Box<str>, usize>,
    postings: Vec<Posting>,
    section: u32,
}

impl TermTally {
    fn new(title: &str, description: Option<&str>) -> Self {
        const USUAL_TERMS: usize = 512;
        let mut tally = Self {
            numbers: FxHashMap::with_capacity_and_hasher(USUAL_TERMS, Default::default()),
            postings: Vec::with_capacity(USUAL_TERMS),
            section: 0,
        };
        tally.add(title, IN_TITLE);
        tally.add(description.unwrap_or_default(), 0);
        tally
    }

    fn add(&mut self, text: &str, flags: u32) {
        let section = 1 << (self.section % MASK_BITS);
        let heading = if flags == IN_HEADING { section } else { 0 };
        // These are the latest word, and the latest of its parts.
        let (mut word, mut part): (Option<usize>, Option<usize>) = (None, None);
        words::for_each(text, |term, kind| {
            let number = self.numbers.get(term).copied().unwrap_or_else(|| {
                self.numbers.insert(term.into(), self.postings.len());
                self.postings.push(Posting::default());
                self.postings.len() - 1
            });
            let posting = &mut self.postings[number];
            posting.count += 1;
            posting.flags |= flags;
            posting.sections |= section;
            posting.headings |= heading;
            let before = match kind {
                TermKind::Word => [word.replace(number), part.take()],
                TermKind::Part => [None, part.replace(number)],
            };
            let bit = follower_bit(term);
            for other in before.into_iter().flatten() {
                self.postings[other].followers |= bit;
            }
        });
    }

    fn into_terms(self) -> Terms {
        let mut terms = String::with_capacity(16 * self.postings.len());
        let digit = |bits: u32| char::from(DIGITS[bits as usize % DIGITS.len()]);
        for (term, &number) in &self.numbers {
            let posting = &self.postings[number];
            terms.push_str(term);
            terms.push(' ');
            terms.push(digit(
                posting.flags | posting.count.ilog2().min(MOST_DOUBLINGS),
            ));
            let masks = [posting.sections, posting.followers, posting.headings];
            for &mask in &masks[..if posting.headings == 0 { 2 } else { 3 }] {
                terms.push(digit(mask >> 6));
                terms.push(digit(mask));
            }
            terms.push(' ');
        }
        Terms(terms)
    }
}

/// Two characters choose the bit, so that a word that is still being typed has the same one.
fn follower_bit(term: &str) -> u32 {
    let mut codes = term.chars().map(u32::from);
    let sum = 31 * codes.next().unwrap_or(0) + codes.next().unwrap_or(0);
    1 << (sum % MASK_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_posting_tells_place_count_sections_and_followers() {
        let terms = Terms::read("Gem", None, "ring<h2>Lane</h2>ring ring<p>ring once");
        let mut postings = Vec::from_iter(terms.iter());
        postings.sort_unstable();
        // "ri" chooses bit 3, and "on" bit 11.
        let expected = [
            ("gem", "G0100"),
            ("lane", "8020002"),
            ("once", "00200"),
            ("ring", "203W8"),
        ];
        assert_eq!(postings, expected);
    }
}

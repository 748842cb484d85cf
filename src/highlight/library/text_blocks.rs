//! The strings of C# and Java that span lines between three quotes. The syntaxes are older than
//! these, and would read their text as code.

use std::ops::Range;

use crate::highlight::token::{Token, TokenClass};

const QUOTES: &str = "\"\"\"";

/// Has `tokenize` read the code with an empty string in place of each block, which is then one token.
pub fn around(code: &str, tokenize: impl FnOnce(&str) -> Vec<Token>) -> Vec<Token> {
    let (mut blocks, mut masked) = (Vec::<Range<usize>>::new(), String::new());
    for (start, _) in code.match_indices("\"\"\"\n") {
        let before = code[..start].rsplit('\n').next().unwrap_or_default();
        if start < masked.len() || before.contains("//") || before.contains("@\"") {
            continue;
        }
        let inside = start + QUOTES.len();
        let Some(end) = code[inside..]
            .find(QUOTES)
            .map(|at| inside + at + QUOTES.len())
        else {
            break;
        };
        masked.push_str(&code[masked.len()..start + 2]);
        let blanks = code[start + 2..end].bytes();
        masked.extend(blanks.map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        blocks.push(start..end);
    }
    masked.push_str(&code[masked.len()..]);
    let mut tokens = tokenize(&masked);
    for (range, _) in tokens.iter_mut().filter(|it| it.1 == TokenClass::Text) {
        if let Ok(at) = blocks.binary_search_by_key(&range.end, |block| block.start + 2) {
            range.end = blocks[at].end;
        }
    }
    // A token that a syntax found among the blanks could start within a character of the code.
    let mut done = 0;
    tokens.retain(|(range, _)| {
        let is_sound = range.start >= done && code.get(range.clone()).is_some();
        done = if is_sound { range.end } else { done };
        is_sound
    });
    tokens
}

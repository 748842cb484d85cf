//! What stands before and after a place on its line of Markdown.

use std::ops::Range;

/// A line is searched this many bytes back, so that many directives on one line take linear time.
const REACH: usize = 512;

/// The line up to `at`, or `None` if its start is out of reach.
fn before(text: &str, at: usize) -> Option<&str> {
    let from = text.floor_char_boundary(at.saturating_sub(REACH));
    match text[from..at].rsplit_once('\n') {
        Some((_, line)) => Some(line),
        None => (from == 0).then(|| &text[..at]),
    }
}

/// The length of the indent, quote marks and list markers that start a line.
fn containers(line: &str) -> usize {
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches([' ', '\t', '>']);
        let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_marker = if after_digits.len() < rest.len() {
            after_digits.strip_prefix(['.', ')'])
        } else {
            rest.strip_prefix(['-', '*', '+'])
        };
        match after_marker.filter(|rest| rest.starts_with([' ', '\t'])) {
            Some(after) => rest = after,
            None => return line.len() - rest.len(),
        }
    }
}

/// What a further line must start with to stay in the same quotes and list items as `at`.
pub fn continuation(text: &str, at: usize) -> String {
    let line = before(text, at).unwrap_or_default();
    line[..containers(line)]
        .chars()
        .map(|c| if c == '>' || c == '\t' { c } else { ' ' })
        .collect()
}

/// Whether only indent, quote marks and list markers come before `at` on its line.
pub fn starts(text: &str, at: usize) -> bool {
    before(text, at).is_some_and(|line| containers(line) == line.len())
}

/// Whether only spaces follow `at` on its line.
pub fn ends(text: &str, at: usize) -> bool {
    text[at..]
        .chars()
        .find(|&c| c == '\n' || !c.is_whitespace())
        .is_none_or(|c| c == '\n')
}

pub fn is_alone(text: &str, range: &Range<usize>) -> bool {
    starts(text, range.start) && ends(text, range.end)
}

/// Whether an odd number of backslashes come before `at`.
pub fn is_escaped(text: &str, at: usize) -> bool {
    text[..at]
        .bytes()
        .rev()
        .take_while(|&byte| byte == b'\\')
        .count()
        % 2
        == 1
}

/// Whether the line that holds `at` starts as a row of a table does.
pub fn is_in_table_row(text: &str, at: usize) -> bool {
    before(text, at).is_some_and(|line| line[containers(line)..].starts_with('|'))
}

//! A terminal session, in which commands follow prompts among their output.

use std::ops::Range;

use super::scanner::Scanner;
use super::shell;
use crate::highlight::token::TokenClass::Comment;

/// A line that was typed, or one more line of a command that was not finished.
struct TypedLine {
    start: usize,
    /// What was typed, which is all that follows the prompt.
    typed: Range<usize>,
    is_first: bool,
}

/// The length of a line's prompt with the space after it: `$`, `ada@host:~$` or `PS C:\>`.
fn prompt_length(line: &str) -> Option<usize> {
    if line.starts_with("PS ") || line.starts_with("PS> ") {
        return Some(line.find("> ")? + 2);
    }
    let (prompt, _) = line.split_once(' ')?;
    let names_host = prompt.contains('@') && prompt.contains(':') && prompt.ends_with(['$', '#']);
    (prompt == "$" || names_host).then_some(prompt.len() + 1)
}

fn typed_lines(session: &str) -> Vec<TypedLine> {
    let (mut found, mut start) = (Vec::new(), 0);
    let (mut goes_on, mut heredoc) = (false, None);
    for line in session.split('\n') {
        let (is_first, end) = (!goes_on && heredoc.is_none(), start + line.len());
        let prompt = match is_first {
            true => prompt_length(line),
            false => Some(if line.starts_with("> ") { 2 } else { 0 }),
        };
        if let Some(prompt) = prompt {
            found.push(TypedLine {
                start,
                typed: start + prompt..end,
                is_first,
            });
            let typed = &line[prompt..];
            goes_on = heredoc.is_none() && typed.ends_with('\\');
            heredoc = match heredoc {
                Some(end) => Some(end).filter(|&end| typed.trim() != end),
                None => (typed.find("<<"))
                    .and_then(|at| shell::heredoc_end(&typed[at..]))
                    .map(|(end, ..)| end)
                    // A `<<` may also stand within quotes, where nothing ends it.
                    .filter(|name| ends_soon(&session[end..], name)),
            };
        }
        start = end + 1;
    }
    found
}

/// Whether a line that is just `end` comes before the next prompt.
fn ends_soon(rest: &str, end: &str) -> bool {
    let mut lines = rest
        .lines()
        .take_while(|line| prompt_length(line).is_none());
    lines.any(|line| line.trim_start_matches("> ").trim() == end)
}

pub fn console(scanner: &mut Scanner) {
    for line in typed_lines(scanner.rest()) {
        scanner.skip(line.start - scanner.before().len());
        let prompt = line.typed.start - line.start;
        scanner.take(prompt.saturating_sub(1), Comment);
        scanner.skip(prompt.min(1));
        if line.is_first {
            scanner.within(line.typed.len(), shell::script);
        }
    }
}

/// The commands of a session without its prompts and output, or `None` if it has no prompt.
pub fn commands(session: &str) -> Option<String> {
    let lines = typed_lines(session).into_iter();
    let lines = Vec::from_iter(lines.map(|line| &session[line.typed]));
    (!lines.is_empty()).then(|| lines.join("\n"))
}

//! Adds the braces that KaTeX wants in `\hat{\mathbf{x}}`. The first release took `\hat\mathbf{x}`
//! too, so a formula that cannot be read is tried once more with them.

use super::grammar::GRAMMAR;

/// The formula with braces around each command that is an argument and has arguments of its own, or
/// `None` if it has no such command.
pub fn add_braces(latex: &str) -> Option<String> {
    let mut braces = Vec::new();
    let mut at = 0;
    while at < latex.len() {
        let token = token_at(latex, at);
        let mut next = at + token.len();
        for _ in 0..arity(token) {
            let Some((start, end)) = argument(latex, next) else {
                break;
            };
            if arity(token_at(latex, start)) > 0 {
                braces.extend([(start, '{'), (end, '}')]);
            }
            next = end;
        }
        at += token.len();
    }
    // At one offset, an argument ends before the next one starts.
    braces.sort_by_key(|&(at, brace)| (at, brace == '{'));
    let mut braced = latex.to_owned();
    for &(at, brace) in braces.iter().rev() {
        braced.insert(at, brace);
    }
    (!braces.is_empty()).then_some(braced)
}

fn arity(token: &str) -> usize {
    match token {
        "\\operatorname" | "\\not" | "\\slashed" | "\\symbf" | "\\dddot" | "\\ddddot" => 1,
        "\\left" | "\\right" | "\\begin" | "\\end" => 0,
        _ => GRAMMAR
            .functions
            .get(token)
            .map_or(0, |function| function.num_args),
    }
}

/// Where the argument that follows `at` starts and ends.
fn argument(latex: &str, at: usize) -> Option<(usize, usize)> {
    let start = latex.len() - latex[at..].trim_start().len();
    let (mut end, mut depth, mut wanted) = (start, 0_usize, 1);
    while wanted > 0 {
        let token = Some(token_at(latex, end)).filter(|token| !token.is_empty())?;
        end += token.len();
        match token {
            "{" | "\\left" | "\\begin" => depth += 1,
            "}" => depth = depth.checked_sub(1)?,
            "\\right" | "\\end" => {
                depth = depth.checked_sub(1)?;
                wanted += usize::from(depth == 0);
            }
            _ if depth == 0 => wanted += arity(token),
            _ => {}
        }
        wanted -= usize::from(depth == 0 && !token.trim().is_empty());
    }
    Some((start, end))
}

/// The command or the single character at an offset. It is empty at the end.
fn token_at(latex: &str, at: usize) -> &str {
    let rest = &latex[at..];
    let Some(name) = rest.strip_prefix('\\') else {
        return &rest[..rest.ceil_char_boundary(1)];
    };
    match name.bytes().take_while(u8::is_ascii_alphabetic).count() {
        0 => &rest[..rest.ceil_char_boundary(2)],
        letters => &rest[..=letters],
    }
}

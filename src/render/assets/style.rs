//! Joins a stylesheet with those it imports, drops comments and spare space, and points each
//! `url()` at the published file.

use std::ops::Range;
use std::sync::Arc;

use super::Folder;
use crate::diagnostic::{Place, Problem};
use crate::source::Source;
use crate::url;

/// Publishes the file at a path from the site's folder, and returns its URL from a stylesheet.
type Publish<'a> = dyn FnMut(&str) -> Result<String, Problem> + 'a;

#[derive(Debug, PartialEq)]
enum Token<'a> {
    /// White space or a comment.
    Space,
    /// `@import` of a local file, with no conditions.
    Import(&'a str),
    /// `url()` of a local file.
    Url(&'a str),
    Text(&'a str),
}

/// The files that a stylesheet imports directly.
pub fn imports(folder: &Folder, name: &str) -> Result<Vec<String>, Problem> {
    let source = folder.text(name)?;
    let paths = tokens(&source.text).filter_map(|(token, _)| match token {
        Token::Import(path) => url::join(name, &url::decode(path)),
        _ => None,
    });
    Ok(paths.filter(|path| path != name).collect())
}

pub fn bundle(folder: &Folder, name: &str, publish: &mut Publish) -> Result<String, Problem> {
    let mut output = String::new();
    append(folder, name, publish, &mut Vec::new(), &mut output)?;
    Ok(output)
}

/// Each sheet is joined in once, where it is first imported, so a cycle ends by itself.
fn append(
    folder: &Folder,
    name: &str,
    publish: &mut Publish,
    joined: &mut Vec<String>,
    output: &mut String,
) -> Result<(), Problem> {
    let source = folder.text(name)?;
    joined.push(name.to_owned());
    let mut spaced = false;
    for (token, range) in tokens(&source.text) {
        match token {
            Token::Space => spaced = true,
            Token::Text(text) => push(output, text, std::mem::take(&mut spaced)),
            Token::Import(path) => {
                let path = locate(folder, &source, path, range)?;
                if !joined.contains(&path) {
                    append(folder, &path, publish, joined, output)?;
                }
            }
            Token::Url(link) => {
                let (path, _, fragment) = url::split(link);
                let place = Place::new(&source, range.clone());
                let published = publish(&locate(folder, &source, path, range)?);
                let published = published.map_err(|problem| problem.at(place))?;
                let fragment = fragment.map(|id| format!("#{id}")).unwrap_or_default();
                let text = format!("url(\"{published}{fragment}\")");
                push(output, &text, std::mem::take(&mut spaced));
            }
        }
    }
    Ok(())
}

fn locate(
    folder: &Folder,
    source: &Arc<Source>,
    path: &str,
    range: Range<usize>,
) -> Result<String, Problem> {
    let joined = url::join(&source.name, &url::decode(path));
    let wanted = joined.as_deref().unwrap_or(path);
    if joined.is_some() && folder.exists(wanted) {
        return Ok(wanted.to_owned());
    }
    Err(
        Problem::error(format!("there is no file `{wanted}` in the site"))
            .at(Place::new(source, range))
            .hint("a path in a stylesheet is relative to that stylesheet's source file")
            .suggest(wanted, folder.names()),
    )
}

fn push(output: &mut String, text: &str, spaced: bool) {
    let is_edge = output.is_empty()
        || output.ends_with(['{', '}', ';', ',', '(', '>', ':'])
        || text.starts_with(['{', '}', ';', ',', ')', '>']);
    let is_escaped = output.as_bytes().iter().rev().nth(1) == Some(&b'\\');
    // In `--name: ;` the space is the value.
    let is_value = output.ends_with(':') && text.starts_with([';', '}']);
    if spaced && (!is_edge || is_escaped || is_value) {
        output.push(' ');
    }
    output.push_str(text);
}

fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (token, length) = token(&text[at..])?;
        at += length;
        Some((token, at - length..at))
    })
}

/// The first token of `rest`, and its length.
fn token(rest: &str) -> Option<(Token<'_>, usize)> {
    let first = rest.chars().next()?;
    let text = |length: usize| Some((Token::Text(&rest[..length]), length));
    if first.is_ascii_whitespace() {
        return Some((Token::Space, 1));
    }
    if let Some(comment) = rest.strip_prefix("/*") {
        let length = comment.find("*/").map_or(rest.len(), |end| end + 4);
        return Some((Token::Space, length));
    }
    if let Some(after) = rest.strip_prefix("@import") {
        let target = after.trim_start();
        if let Some((path, length)) = url_call(target).or_else(|| string(target))
            && let Some(tail) = target[length..].trim_start().strip_prefix(';')
            && is_local(path)
        {
            return Some((Token::Import(path), rest.len() - tail.len()));
        }
    }
    match url_call(rest).or_else(|| string(rest)) {
        Some((path, length)) if first == 'u' && is_local(path) => Some((Token::Url(path), length)),
        Some((_, length)) => text(length),
        None if first == '\\' => text(rest.chars().take(2).map(char::len_utf8).sum()),
        None => text(first.len_utf8()),
    }
}

fn is_local(link: &str) -> bool {
    !link.is_empty() && !link.starts_with(['/', '#']) && !url::is_external(link)
}

/// The inside of the quoted string that `text` starts with, and the length with the quotes.
fn string(text: &str) -> Option<(&str, usize)> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let mut inside = text.char_indices().skip(1);
    while let Some((at, c)) = inside.next() {
        match c {
            '\\' => drop(inside.next()),
            '\n' => break,
            _ if c == quote => return Some((&text[1..at], at + 1)),
            _ => {}
        }
    }
    None
}

/// The address in the `url()` that `text` starts with, and the length of the whole.
fn url_call(text: &str) -> Option<(&str, usize)> {
    let inside = text.strip_prefix("url(")?.trim_start();
    let (link, length) = string(inside).or_else(|| {
        let end = inside.find([')', '(', '\n'])?;
        Some((inside[..end].trim_end(), end))
    })?;
    let tail = inside[length..].trim_start().strip_prefix(')')?;
    Some((link, text.len() - tail.len()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn minify(css: &str) -> String {
        let (mut output, mut spaced) = (String::new(), false);
        for (token, _) in tokens(css) {
            match token {
                Token::Text(text) => push(&mut output, text, std::mem::take(&mut spaced)),
                _ => spaced = true,
            }
        }
        output
    }

    #[test]
    fn space_that_has_meaning_stays() {
        assert_eq!(
            minify("a :hover > b , c { width: calc( 1px + 2px ); /* x */ --on: ; }"),
            "a :hover>b,c{width:calc(1px + 2px);--on: ;}"
        );
        assert_eq!(
            minify("a { content: \"/* { , */\"; b: url(data:a/*b;c) }"),
            "a{content:\"/* { , */\";b:url(data:a/*b;c)}"
        );
    }

    #[test]
    fn only_local_files_are_followed() {
        let found: Vec<_> = tokens(
            "@import './a.css'; @import url(b.css) print; @import 'https://x.test/c.css';\
             a{b:url( \"d.png\" );c:url(#e);d:url(/f.png)}",
        )
        .map(|(token, _)| token)
        .filter(|token| matches!(token, Token::Import(_) | Token::Url(_)))
        .collect();
        let expected = [
            Token::Import("./a.css"),
            Token::Url("b.css"),
            Token::Url("d.png"),
        ];
        assert_eq!(found, expected);
    }

    proptest! {
        #[test]
        fn tokens_cover_any_text(css in r#"(url\(|@import|/\*|\*/|[ "'\\();aé\n]){0,30}"#) {
            let end = tokens(&css).last().map_or(0, |(_, range)| range.end);
            prop_assert_eq!(end, css.len());
        }
    }
}

//! The title of a page whose front matter gives none.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::content::limits;
use crate::url;

/// The plain text of the first heading that has any.
pub fn first_heading(markdown: &str) -> Option<String> {
    // Most pages open with their heading, and then that line is all that needs parsing.
    let first_line = markdown.trim_start_matches('\n').lines().next()?;
    let is_enough = first_line.starts_with("# ") && !first_line.contains('[');
    let quick = is_enough.then(|| parse(first_line)).flatten();
    quick.or_else(|| parse(&markdown[..markdown.floor_char_boundary(limits::PAGE_BYTES)]))
}

fn parse(markdown: &str) -> Option<String> {
    let options =
        Options::ENABLE_STRIKETHROUGH | Options::ENABLE_FOOTNOTES | Options::ENABLE_TABLES;
    let mut events = Parser::new_ext(markdown, options).into_offset_iter();
    loop {
        let (_, range) =
            events.find(|(event, _)| matches!(event, Event::Start(Tag::Heading { .. })))?;
        let (mut text, mut images) = (String::new(), 0);
        for (event, _) in &mut events {
            match event {
                Event::End(TagEnd::Heading(_)) => break,
                Event::Start(Tag::Image { .. }) => images += 1,
                Event::End(TagEnd::Image) => images -= 1,
                Event::Text(part) | Event::Code(part) if images == 0 => text.push_str(&part),
                Event::SoftBreak | Event::HardBreak => text.push(' '),
                _ => {}
            }
        }
        // An `=` line inside `$$` makes no heading.
        let is_formula = !markdown[range.clone()].starts_with('#')
            && markdown[range].matches("$$").count() % 2 == 1;
        let text = without_attributes(&text).trim();
        if !text.is_empty() && !is_formula {
            return Some(text.to_owned());
        }
    }
}

/// Drops a final `{#id .class}`.
fn without_attributes(text: &str) -> &str {
    let parts = text
        .strip_suffix('}')
        .and_then(|text| text.rsplit_once('{'));
    let is_attributes = |inside: &str| {
        !inside.trim().is_empty()
            && inside
                .split_whitespace()
                .all(|word| word.starts_with(['#', '.']) && !word.contains('}'))
    };
    parts
        .filter(|(_, inside)| is_attributes(inside))
        .map_or(text, |(before, _)| before)
}

/// The file's name without its extension or, for a folder's own page, the folder's name.
pub fn of_file(name: &str) -> String {
    let output = url::page_output(name).unwrap_or_else(|| name.to_owned());
    match url::pretty(&output).trim_end_matches('/') {
        "" | "content" => "Home".to_owned(),
        path => path.rsplit('/').next().unwrap_or(path).to_owned(),
    }
}

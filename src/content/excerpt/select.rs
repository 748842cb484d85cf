//! Finds the lines that the end of an include's path selects. The caller gives each problem its
//! place.

use std::ops::Range;

use super::index::FileIndex;
use crate::content::dialect::{AnchorSyntax, Dialect};
use crate::diagnostic::Problem;
use crate::highlight::Item;

#[derive(Debug, PartialEq, Eq)]
pub enum Selection<'a> {
    Whole,
    /// The first and last line, counted from 1.
    Lines(Option<usize>, Option<usize>),
    Anchor(&'a str),
    Item(&'a str),
}

impl<'a> Selection<'a> {
    /// Splits `PATH`, `PATH:anchor`, `PATH:10:20` or `PATH#item`.
    pub fn split(written: &'a str) -> (&'a str, Self) {
        // The slash of a C++ item such as `Vec2::operator/` ends no folder.
        let end = written.find("::operator/").or(written.find("#operator/"));
        let path = &written[..end.unwrap_or(written.len())];
        let name = path.rfind(['/', '\\']).unwrap_or(0);
        let Some(at) = written[name..].find([':', '#']).map(|at| name + at) else {
            return (written, Self::Whole);
        };
        let (path, rest) = (written[..at].trim_end(), written[at + 1..].trim());
        if written[at..].starts_with('#') {
            return (path, Self::Item(rest));
        }
        let (first, last) = rest.split_once([':', '-']).unwrap_or((rest, rest));
        let bound = |text: &str| match text.trim() {
            "" => Some(None),
            text => text.parse().ok().map(Some),
        };
        match (bound(first), bound(last)) {
            (Some(first), Some(last)) => (path, Self::Lines(first, last)),
            _ => (path, Self::Anchor(rest)),
        }
    }

    /// Reads `rest`, the text after the path, again as [`Dialect::selection_is_colon_fields`] says.
    pub fn by_colon_fields(self, rest: &'a str, file: &FileIndex, syntax: AnchorSyntax) -> Self {
        let Some(rest) = rest.trim_start().strip_prefix(':') else {
            return self;
        };
        let mut fields = rest.split(':').map(str::trim);
        let first = fields.next().unwrap_or_default();
        let number = first.parse().ok().map(|line: usize| line.max(1));
        if first.is_empty() || number.is_some() {
            return Self::Lines(
                number,
                fields.next().map_or(number, |last| last.parse().ok()),
            );
        }
        match self {
            Self::Lines(..) if file.anchors(syntax).regions(first).is_empty() => self,
            _ => Self::Anchor(first),
        }
    }

    /// The selected lines of `file`, counted from 0.
    pub fn lines(&self, file: &FileIndex, dialect: Dialect) -> Result<Range<usize>, Problem> {
        let count = file.line_count();
        match *self {
            Self::Whole => Ok(0..count),
            Self::Lines(first, last) => {
                let (first, last) = (first.unwrap_or(1), last.unwrap_or(count));
                if dialect.line_ranges_are_clamped() {
                    numbered(file, first.max(1), last.min(count))
                } else {
                    numbered(file, first, last)
                }
            }
            Self::Anchor(name) => anchor(file, name, dialect),
            Self::Item(name) => {
                item(file, name).map(|item| *item.lines.start()..count.min(item.lines.end() + 1))
            }
        }
    }
}

fn numbered(file: &FileIndex, first: usize, last: usize) -> Result<Range<usize>, Problem> {
    let (name, count) = (&file.source.name, file.line_count());
    if let Some(line) = [first, last]
        .into_iter()
        .find(|line| !(1..=count).contains(line))
    {
        return Err(Problem::error(format!("`{name}` has no line {line}"))
            .hint(format!("lines count from 1, and it has {count}")));
    }
    if last < first {
        return Err(
            Problem::error(format!("the lines run backwards, from {first} to {last}"))
                .hint("give the first line and then the last: `PATH:10:20`"),
        );
    }
    Ok(first - 1..last)
}

fn anchor(file: &FileIndex, name: &str, dialect: Dialect) -> Result<Range<usize>, Problem> {
    let path = &file.source.name;
    let anchors = file.anchors(dialect.anchor_syntax());
    let Some(anchor) = anchors.regions(name).first() else {
        let hint = match anchors.nearest(name) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!(
                "put the comments `ANCHOR: {name}` and `ANCHOR_END: {name}` around the lines, or name an item after `#`"
            ),
        };
        return Err(Problem::error(format!("`{path}` has no anchor `{name}`")).hint(hint));
    };
    match anchor.end {
        Some(end) => Ok(anchor.start + 1..end),
        None if dialect.unclosed_anchors_run_to_end() => Ok(anchor.start + 1..file.line_count()),
        None => Err(Problem::error(format!(
            "the anchor `{name}` that opens at {path}:{} is never closed",
            anchor.start + 1
        ))
        .hint(format!(
            "add the comment `ANCHOR_END: {name}` after its last line"
        ))),
    }
}

fn item<'a>(file: &'a FileIndex, written: &str) -> Result<&'a Item, Problem> {
    let path = &file.source.name;
    let Some(items) = file.items() else {
        return Err(Problem::error(format!("cannot look for items in `{path}`")).hint(
            "items are found in Rust, JavaScript, TypeScript, Python, C, C++, C#, Go, Java, Lua, GDScript, \
             GLSL, HLSL and HTML files of up to 256 KiB; elsewhere use `PATH:anchor`",
        ));
    };
    items.find(path, written)
}

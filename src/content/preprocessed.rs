//! A chapter's text on its way through a book's preprocessors, which take and give plain text.

use std::sync::Arc;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

use super::context::Context;
use super::dialect::Dialect;
use super::directive::{self, Directive};
use super::excerpt::{self, Excerpt};
use super::limits;
use super::mapped::MappedText;
use crate::diagnostic::Problems;
use crate::source::Files;
use crate::text::{Place, Source};

/// After this long, lines are matched more roughly. That changes only where problems are shown.
const DIFF_LIMIT: Duration = Duration::from_millis(200);

/// mdBook follows includes this deep.
const MAX_DEPTH: usize = 10;

/// What a preprocessor has made of `source`. A line that it has kept has its own place, and any other
/// has that of the line that it replaces.
pub fn mapped(source: &Arc<Source>, text: &str) -> MappedText {
    let [old, new] = [&*source.text, text].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let mut starts = vec![0];
    starts.extend(old.iter().scan(0, |end, line| {
        *end += line.len();
        Some(*end)
    }));
    let deadline = Some(Instant::now() + DIFF_LIMIT);
    let mut mapped = MappedText::new(source);
    for change in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
        let (tag, from, to) = change.as_tag_tuple();
        if tag == DiffTag::Equal {
            mapped.push_source(source, starts[from.start]..starts[from.end]);
            continue;
        }
        let last = from.end.saturating_sub(1).max(from.start);
        for (index, line) in new[to].iter().enumerate() {
            let at = (from.start + index).min(last);
            let length = old.get(at).map_or(0, |line| line.trim_end().len());
            mapped.push_for(line, &Place::new(source, starts[at]..starts[at] + length));
        }
    }
    mapped
}

/// Replaces the includes in `text`, which has been made from `source`, as mdBook's `links` does. One
/// that fails, or that has playdoc's options, is left for the page to carry out or to report.
pub fn paste_includes(
    source: &Arc<Source>,
    text: &str,
    files: &Files,
    dialect: Dialect,
    problems: &mut Problems,
) -> String {
    let mut paster = IncludePaster {
        context: FileContext { files, dialect },
        problems,
        out: String::new(),
        trail: Vec::new(),
        count: 0,
    };
    paster.paste(&mapped(source, text));
    paster.out
}

struct IncludePaster<'a> {
    context: FileContext<'a>,
    problems: &'a mut Problems,
    out: String,
    /// The places of the includes that are being carried out.
    trail: Vec<Place>,
    count: usize,
}

impl IncludePaster<'_> {
    fn paste(&mut self, mapped: &MappedText) {
        let mut done = 0;
        for (at, _) in mapped.text.match_indices("{{") {
            if at >= done
                && !mapped.text[..at].ends_with('\\')
                && let Some((directive, included)) = self.read(mapped, at)
            {
                self.out.push_str(&mapped.text[done..at]);
                self.trail.push(directive.place);
                self.paste(&included);
                self.trail.pop();
                done = directive.range.end;
            }
        }
        self.out.push_str(&mapped.text[done..]);
    }

    fn read(&mut self, mapped: &MappedText, at: usize) -> Option<(Directive, MappedText)> {
        let range = directive::name(&mapped.text[at..])?;
        let range = at + range.start..at + range.end;
        let name = &mapped.text[range.clone()];
        if !matches!(name, "include" | "rustdoc_include")
            || self.trail.len() >= MAX_DEPTH
            || self.count >= limits::INCLUDES
            || self.out.len() > limits::PAGE_BYTES
        {
            return None;
        }
        self.count += 1;
        let directive = Directive::read(mapped, at, range).ok();
        let directive = directive.filter(|it| it.options.is_empty())?;
        let first = directive.words.first();
        let first = first.filter(|word| excerpt::names_file(word, &self.context));
        let path = first.cloned().or_else(|| directive.phrase())?;
        let excerpt = Excerpt::read(&path, None, &self.context, self.problems).ok()?;
        let included = match name {
            "include" => excerpt.mapped(0),
            _ => excerpt.rustdoc(),
        };
        (!self.trail.contains(&directive.place)).then_some((directive, included))
    }
}

/// Reading an excerpt needs no more of the site than its files.
struct FileContext<'a> {
    files: &'a Files,
    dialect: Dialect<'a>,
}

impl Context for FileContext<'_> {
    fn link(&self, destination: &str) -> String {
        destination.to_owned()
    }

    fn is_published(&self, _: &str) -> bool {
        false
    }

    fn files(&self) -> &Files {
        self.files
    }

    fn source_url(&self, _: &Source, _: usize) -> Option<String> {
        None
    }

    fn dialect(&self) -> Dialect<'_> {
        self.dialect
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kept_lines_keep_their_places_and_new_ones_take_that_of_what_they_replace() {
        let source = Source::new("a.md", "# A\n{{#toc}}\nend\n");
        let text = "# A\n- one\n- two\nend\nmore\n";
        let mapped = mapped(&source, text);
        assert_eq!(mapped.text, text);
        let line = |word| {
            let at = text.find(word).unwrap();
            mapped.place(at..at + 1).line_column().0
        };
        assert_eq!(["A", "one", "two", "end"].map(line), [1, 2, 2, 3]);
    }
}

//! Listings in a page: their options, captions, numbers and marks.

use std::ops::RangeInclusive;

use super::context::Context;
use super::document::{EditableListing, Part, Word};
use super::excerpt::Excerpt;
use super::{directive, fence};
use crate::diagnostic::{Problem, Problems};
use crate::highlight::{self, Caption, Highlighted, Language, Line, LineKind, Listing};
use crate::text::Place;

/// How to show a listing, from a fence's info string or a directive.
#[derive(Clone, Debug, Default)]
pub struct ListingOptions {
    pub language: Option<String>,
    /// A title replaces the caption, and an empty title removes it.
    pub title: Option<String>,
    pub numbers: Option<bool>,
    /// The lines to mark. They count from the listing's first line, so that they stay right when
    /// code above it changes.
    pub marks: Vec<RangeInclusive<usize>>,
    /// The number of unchanged lines that a diff shows around each change.
    pub context: Option<usize>,
    /// The classes of the `<code>`, for a dialect that makes them of the words of a fence.
    pub classes: Option<String>,
    /// The label under which the listing is a tab among its neighbours.
    pub tab: Option<String>,
}

const FENCE_OPTIONS: &[&str] = &["lang", "title", "numbers", "mark", "tab"];
pub const INCLUDE_OPTIONS: &[&str] = &["lang", "title", "numbers", "mark", "tab", "stage", "edit"];
pub const DIFF_OPTIONS: &[&str] = &["lang", "title", "tab", "context"];

impl ListingOptions {
    /// Reads a fence's info string, and reports the first bad value in it. Other tools put their
    /// own words after the language, so unknown words are passed over.
    pub fn of_fence(info: &str, place: impl FnOnce() -> Place, problems: &mut Problems) -> Self {
        let (language, rest) = info.split_at(
            info.find(|c: char| c.is_whitespace() || ",{[".contains(c))
                .unwrap_or(info.len()),
        );
        let is_name = !language.is_empty() && !language.contains('=');
        let mut options = Self {
            language: is_name.then(|| language.to_owned()),
            classes: fence::classes(info),
            ..Self::default()
        };
        let mut problem = None;
        for (key, value) in directive::fence_options(if is_name {
            rest.trim_start_matches(',')
        } else {
            info
        }) {
            let bracketed = key.strip_prefix('{').or(key.strip_prefix("[hl,"));
            if let Some(lines) = bracketed {
                options.marks.extend(
                    marks(lines.trim_end_matches(['}', ']']))
                        .into_iter()
                        .flatten(),
                );
            } else if FENCE_OPTIONS.contains(&key.as_str()) && (value.is_some() || key == "numbers")
            {
                problem = problem.or(options.set(&key, value.as_deref().unwrap_or("true")).err());
            }
        }
        problems.extend(problem.map(|problem| problem.at(place())));
        options
    }

    /// Applies a directive's options, of which only the `known` are allowed.
    pub fn apply(&mut self, options: &[(Word, Word)], known: &[&str]) -> Result<(), Problem> {
        for (key, value) in options {
            check_option(key, known)?;
            self.set(&key.text, &value.text)
                .map_err(|problem| problem.at(value.place.clone()))?;
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Problem> {
        let bad = |example: &str| {
            Problem::error(format!("`{value}` is not a value for `{key}`"))
                .hint(format!("for example: `{key}={example}`"))
        };
        match key {
            "lang" => self.language = Some(value.to_owned()),
            "title" => self.title = Some(value.to_owned()),
            "tab" if value.trim().is_empty() => {
                return Err(
                    Problem::error("this tab has no label").hint("for example: `tab=\"C++\"`")
                );
            }
            "tab" => self.tab = Some(value.trim().to_owned()),
            "numbers" => self.numbers = Some(value.parse().map_err(|_| bad("false"))?),
            "edit" if value.is_empty() => return Err(bad("ID")),
            // The stage has already chosen the text, and the embed is found later.
            "stage" | "edit" => {}
            "context" => self.context = Some(value.parse().map_err(|_| bad("5"))?),
            _ => self.marks.extend(marks(value).ok_or_else(|| bad("2,5-7"))?),
        }
        Ok(())
    }

    /// The language to highlight as: the one asked for, else that of the file shown.
    pub fn language(&self, of: Option<&Excerpt>) -> Option<Language> {
        match &self.language {
            Some(name) => Language::named(name),
            None => of?.language(),
        }
    }

    /// A listing of `lines` with its language and caption. `of` is what they were cut from, and the
    /// caption leads to the line of it that has the index `first`.
    pub fn listing<'a>(
        &'a self,
        lines: Vec<Line<'a>>,
        of: Option<&Excerpt>,
        first: usize,
        context: &dyn Context,
    ) -> Listing<'a> {
        let url = || of?.url(of?.lines().nth(first)? + 1, context);
        let caption = match (&self.title, of) {
            (Some(title), _) => (!title.is_empty()).then(|| Caption {
                text: title.clone(),
                url: url(),
                part: None,
            }),
            (None, Some(of)) => {
                let text = of.source().name.trim_start_matches("../").to_owned();
                Some(Caption {
                    text,
                    url: url(),
                    part: of.part.clone(),
                })
            }
            (None, None) => None,
        };
        let language = match (self.language(of), self.language.as_deref()) {
            // The library's languages go by the name that the author gave.
            (Some(Language::Library(_)) | None, Some(written)) => Some(written),
            (language, _) => language.map(Language::name),
        };
        let has_classes = context.dialect().fence_words_are_classes();
        Listing {
            language: language.unwrap_or_default(),
            classes: self.classes.as_deref().filter(|_| has_classes),
            caption,
            lines,
            id_prefix: None,
        }
    }

    /// Marks the lines asked for, and warns of any that are not there.
    fn mark(&self, lines: &mut [Line], place: impl FnOnce() -> Place, problems: &mut Problems) {
        let count = lines.len();
        let mut marks = self.marks.clone();
        marks.sort_by_key(|marks| *marks.start());
        let mut done = 0;
        for range in marks {
            let end = count.min(*range.end());
            for line in lines
                .get_mut(done.max(range.start() - 1)..end)
                .unwrap_or_default()
            {
                line.kind = LineKind::Marked;
            }
            done = done.max(end);
        }
        let beyond = self
            .marks
            .iter()
            .map(|range| *range.end())
            .find(|&end| end > count);
        problems.extend(beyond.map(|line| {
            Problem::warning(format!("cannot mark line {line}: the listing has {count}"))
                .at(place())
                .hint("marks count from the first line of the listing, not of the file")
        }));
    }
}

/// Refuses an option that is not one of the `known`.
pub fn check_option(key: &Word, known: &[&str]) -> Result<(), Problem> {
    if known.contains(&key.text.as_str()) {
        return Ok(());
    }
    Err(
        Problem::error(format!("this directive has no option `{}`", key.text))
            .at(key.place.clone())
            .hint(format!("its options are `{}`", known.join("`, `")))
            .suggest(&key.text, known.iter().copied()),
    )
}

/// Reads a list of lines such as `2,5-7`.
fn marks(text: &str) -> Option<Vec<RangeInclusive<usize>>> {
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        (1 <= first && first <= last).then_some(first..=last)
    };
    text.split(',').map(range).collect()
}

/// Code that is shown in a listing.
pub enum ListingCode<'a> {
    /// Text written in a fence, and which of its lines are hidden, counted from 0.
    Written(&'a str, &'a [usize]),
    Included(&'a Excerpt),
}

/// The listing of an include, which is tied to an embed if it has `edit`.
pub fn included(
    excerpt: &Excerpt,
    options: &ListingOptions,
    edit: Option<&Word>,
    context: &dyn Context,
    place: &Place,
    problems: &mut Problems,
) -> Part {
    let (mut html, code) = (String::new(), ListingCode::Included(excerpt));
    write(
        &mut html,
        code,
        options,
        context,
        || place.clone(),
        problems,
    );
    match edit {
        Some(id) => Part::Editable(EditableListing::of_excerpt(id, html, excerpt, place)),
        None => Part::Html(html),
    }
}

/// Appends a listing to `html`. Any warning about it points at `place`.
pub fn write(
    html: &mut String,
    code: ListingCode,
    options: &ListingOptions,
    context: &dyn Context,
    place: impl FnOnce() -> Place,
    problems: &mut Problems,
) {
    let commands = match code {
        ListingCode::Written(text, _) if options.language(None) == Some(Language::Console) => {
            highlight::commands(text)
        }
        ListingCode::Included(of) if options.language(Some(of)) == Some(Language::Console) => {
            highlight::commands(&Vec::from_iter(of.texts(of.indent())).join("\n"))
        }
        _ => None,
    };
    let (highlighted, included);
    let (mut lines, of): (Vec<Line>, _) = match code {
        ListingCode::Written(text, hidden) => {
            highlighted = Highlighted::new(options.language(None), text);
            let numbered = options.numbers == Some(true);
            let lines = highlighted.lines().enumerate().map(|(index, html)| Line {
                html,
                number: numbered.then_some(index + 1),
                kind: if hidden.binary_search(&index).is_ok() {
                    LineKind::Hidden
                } else {
                    LineKind::Plain
                },
            });
            (lines.collect(), None)
        }
        ListingCode::Included(excerpt) => {
            included = excerpt.html(options.language(Some(excerpt)));
            let numbered = options.numbers != Some(false);
            let lines = included.iter().zip(excerpt.lines());
            (
                lines
                    .map(|(html, line)| Line::new(html, numbered.then_some(line + 1)))
                    .collect(),
                Some(excerpt),
            )
        }
    };
    options.mark(&mut lines, place, problems);
    let listing = options.listing(lines, of, 0, context);
    listing.write_copying(html, commands.as_deref());
}

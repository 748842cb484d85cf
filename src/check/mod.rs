//! Checks that every link, fragment and image of a site leads somewhere.

mod broken;
mod suggest;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use html5gum::Token;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Problem, Problems};
use crate::output::Output;
use crate::source::Files;
use crate::text::Place;
use crate::url;

/// Looking for a near name reads through the whole site, so only this many problems get one.
const MAX_SUGGESTIONS: usize = 100;

const NUMBERING: &str = "number an image with `{#fig-NAME}`, a demo or a diagram with `id=fig-NAME`, and an equation with `\\label{eq-NAME}`";

/// A link or image as written, with what it means. It holds no source text, so that all of a site's
/// can be kept and cached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reference {
    pub written: String,
    /// An output path; `None` if it leads out of the site.
    pub target: Option<String>,
    pub is_image: bool,
    /// Whether it is a reference to a figure or an equation that found no number.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_number: bool,
    /// The included file that it stands in, if not in the page's own.
    pub file: Option<String>,
    pub range: Range<usize>,
}

/// A page, as far as links are concerned.
#[derive(Clone, Copy, Debug)]
pub struct LinkedPage<'a> {
    pub file: &'a Path,
    /// The page's path within the content folder.
    pub path: &'a str,
    /// The ids of its body, sorted.
    pub ids: &'a [String],
    pub references: &'a [Reference],
}

/// What links can lead to.
pub struct LinkTargets<'a> {
    /// Each page is under its output path.
    pub pages: BTreeMap<&'a str, LinkedPage<'a>>,
    /// Every output path, those of files not yet made too.
    pub paths: BTreeSet<&'a str>,
    /// Output paths of pages left out as drafts.
    pub drafts: &'a BTreeSet<String>,
    /// The paths of a book's chapters that its summary leaves out, by output path.
    pub unlisted: &'a BTreeMap<String, String>,
    /// Whether an output path is missing only because of an error that is already reported.
    pub is_broken: &'a dyn Fn(&str) -> bool,
    pub output: &'a Output,
}

pub fn links(site: &LinkTargets, files: &Files) -> Problems {
    let mut scanned = BTreeMap::new();
    let mut problems = Problems::default();
    for page in site.pages.values() {
        for reference in page.references {
            let suggesting = problems.len() < MAX_SUGGESTIONS;
            let problem = match reference.target.as_deref() {
                None => Some(broken::unresolved(site, page, reference, files, suggesting)),
                Some(target) if (site.is_broken)(target) => None,
                Some(target) if site.paths.contains(target) => {
                    fragment(site, reference, target, &mut scanned, suggesting)
                        .or_else(|| unnumbered(reference))
                }
                Some(target) => Some(broken::missing(
                    site, page, reference, target, files, suggesting,
                )),
            };
            problems
                .extend(problem.map(|problem| locate(problem.breakable(), page, reference, files)));
        }
    }
    problems
}

/// `scanned` keeps the ids of finished pages, which also have those of templates and demos.
fn fragment<'a>(
    site: &LinkTargets,
    reference: &Reference,
    target: &'a str,
    scanned: &mut BTreeMap<&'a str, BTreeSet<String>>,
    suggesting: bool,
) -> Option<Problem> {
    let raw = url::split(&reference.written).2?;
    // What follows `:~:` is text for the browser to find, and `=` marks data for a script.
    let raw = raw.split(":~:").next().filter(|raw| !raw.contains('='))?;
    let id = url::decode(raw);
    let body_ids = site.pages.get(target).map_or(&[][..], |page| page.ids);
    if id.is_empty()
        || id.eq_ignore_ascii_case("top")
        || !target.ends_with(".html")
        || body_ids
            .binary_search_by(|known| known.as_str().cmp(&id))
            .is_ok()
    {
        return None;
    }
    let contents = site.output.get(target)?;
    let ids = scanned
        .entry(target)
        .or_insert_with(|| ids_in(&contents.read().unwrap_or_default()));
    if ids.contains(raw) || ids.contains(id.as_ref()) {
        return None;
    }
    let page = match url::split(&reference.written).0 {
        "" => "this page".to_owned(),
        path => format!("`{path}`"),
    };
    let (noun, hint) = if reference.lacks_number {
        ("reference", NUMBERING)
    } else {
        (
            "link",
            "a heading's id is its text in lower case, with hyphens for spaces",
        )
    };
    let problem = Problem::error(format!("broken {noun}: {page} has no `#{id}`")).hint(hint);
    Some(if suggesting {
        problem.suggest(&id, ids.iter().chain(body_ids).map(String::as_str))
    } else {
        problem
    })
}

/// A link with no text may lead to an id that is there, but is a heading's or in raw HTML.
fn unnumbered(reference: &Reference) -> Option<Problem> {
    let message = || format!("`{}` has no number to show", reference.written);
    (reference.lacks_number).then(|| Problem::warning(message()).hint("give this link a text"))
}

fn ids_in(html: &[u8]) -> BTreeSet<String> {
    let mut ids = BTreeSet::new();
    for token in crate::html::tokenizer(html).flatten() {
        let Token::StartTag(tag) = token else {
            continue;
        };
        for (name, value) in &tag.attributes {
            if name.as_slice() == b"id"
                || (name.as_slice() == b"name" && tag.name.as_slice() == b"a")
            {
                ids.insert(String::from_utf8_lossy(value).into_owned());
            }
        }
    }
    ids
}

fn locate(problem: Problem, page: &LinkedPage, reference: &Reference, files: &Files) -> Problem {
    match files.read(reference.file.as_deref().map_or(page.file, Path::new)) {
        Ok(source) => problem.at(Place::new(&source, reference.range.clone())),
        Err(_) => problem.in_file(page.path),
    }
}

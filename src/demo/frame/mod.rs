//! Demos that were not written for playdoc. They run unmodified, in a frame, from a page of their own.

mod html;
mod settings;

use std::path::Path;
use std::sync::Arc;

use super::assemble::{hashed, shown_sources};
use super::bundle::Contents;
use super::declaration::{Declaration, EXCHANGE_VERSION};
use super::folder::{self, Tree};
use super::inputs::Inputs;
use super::{Asset, Demo, FOLDER, Kind, check_name};
use crate::diagnostic::Problem;
use crate::source::Files;
use crate::url;
use settings::Settings;

/// The file that makes a folder such a demo.
pub const ENTRY: &str = "index.html";

/// Runs before the demo's own scripts, and hands its window to the arena that frames it.
const ADOPT: &str = "window.frameElement?.playdocAdopt?.(window);\n";

/// In CSS pixels, for a demo that gives no size and has no canvas.
const DEFAULT_SIZE: [u32; 2] = [800, 600];

/// A demo that runs in a frame.
#[derive(Debug)]
pub struct Frame {
    /// The output path of the page to load.
    pub entry: String,
    pub files: Vec<Asset>,
    /// The output path of an image to show before it starts.
    pub poster: Option<String>,
    /// Whether the author gave its size. If not, the declared size is a guess.
    pub is_sized: bool,
}

impl Frame {
    /// What goes before an output path within a bundle, whose `demos/` holds the source.
    pub const BUNDLE_PREFIX: &str = "player/";
}

/// The demo in a folder that has an index.html. Lesser faults go to `problems`.
pub(super) fn from_folder(
    name: &str,
    path: &Path,
    files: &Files,
    inputs: &mut Inputs,
    problems: &mut Vec<Problem>,
) -> Result<Demo, Problem> {
    check_name(name)?;
    let home = format!("{FOLDER}/{name}");
    if !path.canonicalize().is_ok_and(|real| files.allows(&real)) {
        return Err(Files::outside(&home).in_file(home));
    }
    let tree = folder::read(path, ENTRY, files, inputs)?;
    let Some(entry) = tree.get(ENTRY) else {
        return Err(Problem::error(format!(
            "`{home}/{ENTRY}` is ignored, so it is not published"
        ))
        .in_file(format!("{home}/{ENTRY}"))
        .hint("take it out of the folder's .gitignore"));
    };
    let settings = Settings::read(&home, path, &tree, problems)?;
    let page = html::Page::read(entry);
    problems.extend(
        page.loads
            .iter()
            .filter_map(|link| unpublished(link, &home, path, &tree)),
    );

    let [width, height] = settings.size.or(page.canvas).unwrap_or(DEFAULT_SIZE);
    let declaration = Declaration {
        version: EXCHANGE_VERSION,
        title: settings
            .title
            .or(page.title)
            .unwrap_or_else(|| name.to_owned()),
        description: settings.description,
        width,
        height,
        diagram: false,
        controls: Vec::new(),
        pads: Vec::new(),
        help: settings.help,
        exit_key: settings.exit_key,
        params: Vec::new(),
        values: Vec::new(),
    };
    let frame = Frame {
        entry: played(name, ENTRY),
        files: publish(name, &tree),
        poster: settings.poster.map(|poster| played(name, &poster)),
        is_sized: settings.size.is_some(),
    };
    let sources = shown_sources(name, path, &tree);
    let contents = Contents::of_folder(files.root(), tree);
    Ok(Demo {
        name: name.to_owned(),
        declaration,
        kind: Kind::Frame(frame),
        sources,
        assets: Vec::new(),
        digest: contents.digest(),
        contents,
    })
}

/// The output path of one of the demo's files. They have a folder to themselves, since the demo's
/// page is an index.html too.
fn played(demo: &str, file: &str) -> String {
    format!("{FOLDER}/{demo}/play/{file}")
}

/// The demo's files as they are, but that each page loads the adopting script first.
fn publish(name: &str, tree: &Tree) -> Vec<Asset> {
    let adopt = hashed(name, "js", ADOPT.into());
    let mut files = Vec::new();
    for (file, bytes) in tree.iter().filter(|(file, _)| *file != settings::FILE) {
        let path = played(name, file);
        let lower = file.to_ascii_lowercase();
        let bytes = match lower.ends_with(".html") || lower.ends_with(".htm") {
            true => html::with_first_script(bytes, &url::relative(&path, &adopt.path)).into(),
            false => Arc::clone(bytes),
        };
        files.push(Asset { path, bytes });
    }
    files.push(adopt);
    files
}

/// A warning if the entry page loads something that will not be beside it once published.
fn unpublished(link: &str, home: &str, folder: &Path, tree: &Tree) -> Option<Problem> {
    let path = url::decode(url::split(link).0);
    if path.is_empty() || url::is_external(link) {
        return None;
    }
    let hint = match url::join(ENTRY, &url::compose(&path)).filter(|_| !path.starts_with('/')) {
        Some(file) if tree.contains_key(&file) => return None,
        Some(file) if folder.join(&file).exists() => {
            "hidden files, ignored files and node_modules are left out: copy it to another place in the folder"
        }
        _ => "put the file in the demo's folder, and load it by a relative path",
    };
    let message = format!("the demo loads `{link}`, which is not published with it");
    Some(
        Problem::warning(message)
            .in_file(format!("{home}/{ENTRY}"))
            .hint(hint),
    )
}

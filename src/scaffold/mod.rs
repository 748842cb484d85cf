//! Starts a site, a page or a demo, and keeps a site's copy of the library current.

mod library;
mod lock;
mod starter;
mod writer;

use std::fs;
use std::path::Path;

use toml_edit::DocumentMut;

use crate::demo::bundle::{GITIGNORE, markdown_text};
use crate::demo::{self, is_valid_name};
use crate::diagnostic::Problem;
use crate::{config, url};
use writer::SiteWriter;

pub use library::refresh_library;
pub use starter::DemoLanguage;

const CONTENT: &str = "content";
const FIRST_DEMO: &str = "ball";

/// Names that cargo refuses for a crate, or that a crate in every demo's build already has.
const TAKEN_NAMES: [&str; 10] = [
    "alloc",
    "core",
    "js_sys",
    "libm",
    "playdoc_arena",
    "std",
    "talc",
    "test",
    "wasm_bindgen",
    "web_sys",
];

/// Makes `dir` a site with a page and a demo. Files that are there already stay as they are.
pub fn new_site(dir: &Path, starter: DemoLanguage) -> Result<String, Problem> {
    let whole = std::path::absolute(dir).map(|path| crate::source::normalize(&path));
    let folder = whole
        .ok()
        .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    let title = title_of(folder.as_deref().unwrap_or("Tutorials"));
    let settings = include_str!("starter/playdoc.toml");
    let settings = settings.replace("\"TITLE\"", &toml::Value::from(&*title).to_string());

    let mut site = SiteWriter::new(dir);
    site.create(config::FILE, settings)?;
    site.create(".gitignore", GITIGNORE)?;
    site.create(
        ".github/workflows/pages.yml",
        include_str!("starter/pages.yml"),
    )?;
    // The pages list the demo's code, so they come only with it.
    if !site.keeps(&format!("{}/{FIRST_DEMO}", demo::FOLDER)) {
        starter.write(&mut site, FIRST_DEMO, false)?;
        let [home, lesson] = starter.pages();
        let home = home.replace("TITLE", &markdown_text(&title));
        for (path, text) in [("index.md", &*home), ("bounce.md", lesson)] {
            let path = page_at(dir, path).unwrap_or_else(|| path.to_owned());
            site.create(&format!("{CONTENT}/{path}"), text)?;
        }
    }

    let mut report = String::new();
    for name in site.kept() {
        report += &format!("Kept your `{name}` as it is.\n");
    }
    report += &membership_note(dir, FIRST_DEMO, starter);
    let shown = dir.display().to_string();
    let is_plain = shown
        .chars()
        .all(|c| c.is_alphanumeric() || "/\\:._-".contains(c));
    let quote = if is_plain { "" } else { "\"" };
    Ok(format!(
        "{report}Your site is in `{shown}`. To see it:\n\n    playdoc serve {quote}{shown}{quote} --open"
    ))
}

/// Adds a page. `path` is within `content/`, and may leave out `.md`.
pub fn new_page(site: &Path, path: &str) -> Result<String, Problem> {
    let typed = path.replace('\\', "/");
    let within = typed.trim_start_matches("./");
    let within = within.strip_prefix("content/").unwrap_or(within);
    let file = match within {
        folder if folder.ends_with('/') => format!("{folder}index.md"),
        page if url::page_stem(page).is_some() => page.to_owned(),
        stem => format!("{stem}.md"),
    };
    if file
        .split('/')
        .any(|part| part.is_empty() || part.starts_with('.') || part.contains(':'))
    {
        return Err(
            Problem::error(format!("`{path}` is not the path of a page"))
                .hint("give a path within content/, such as `physics/gravity`"),
        );
    }
    if let Some(existing) = page_at(site, &file) {
        return Err(Problem::error(format!(
            "that page exists already, as `{CONTENT}/{existing}`"
        ))
        .hint("choose another name"));
    }

    let output = url::page_output(&file).unwrap_or_default();
    let name = url::pretty(&output).rsplit('/').nth(1).unwrap_or("Home");
    let text = format!("# {}\n", markdown_text(&title_of(name)));
    SiteWriter::new(site).create(&format!("{CONTENT}/{file}"), text)?;
    Ok(format!("Created `{CONTENT}/{file}`."))
}

/// Adds a demo of the kind that is asked for, or else of the kind that the site has.
pub fn add_demo(
    site: &Path,
    name: &str,
    starter: Option<DemoLanguage>,
    has_stages: bool,
) -> Result<String, Problem> {
    let starter = starter.unwrap_or_else(|| DemoLanguage::of(site));
    let refuse =
        |hint: &str| Err(Problem::error(format!("cannot name a demo `{name}`")).hint(hint));
    if !is_valid_name(name) || !name.is_ascii() || name.starts_with(|c: char| c.is_ascii_digit()) {
        return refuse(
            "begin with a letter and use only a-z, 0-9, `-` and `_`, as in `moon-lander`",
        );
    }
    // Crates whose names differ only in these ways would compile to the same file.
    let crate_name = |name: &str| name.to_lowercase().replace('-', "_");
    if starter == DemoLanguage::Crate && TAKEN_NAMES.contains(&&*crate_name(name)) {
        return refuse("a Rust library has that name: choose another");
    }
    let demos = names_in(&site.join(demo::FOLDER));
    if let Some(existing) = demos
        .iter()
        .find(|other| crate_name(other) == crate_name(name))
    {
        return refuse(&format!("`{}/{existing}` exists already", demo::FOLDER));
    }

    starter.write(&mut SiteWriter::new(site), name, has_stages)?;
    let (folder, note) = (demo::FOLDER, membership_note(site, name, starter));
    if has_stages {
        let page = starter.staged_page().replace("NAME", name);
        let next = match starter {
            DemoLanguage::Crate => {
                format!("\nThen `playdoc test {name}` tests each stage, and checks the exercise.")
            }
            DemoLanguage::Sketch => String::new(),
        };
        // Indented, this would be a code block once it was pasted.
        return Ok(format!(
            "{note}Created `{folder}/{name}/`, in three stages. To teach it, put this in a page:\n\n\
             {page}{next}"
        ));
    }
    Ok(format!(
        "{note}Created `{folder}/{name}/`. To embed it in a page:\n\n    {{{{#demo {name}}}}}"
    ))
}

/// A line that tells the user to list a demo in a workspace of their own, or nothing.
fn membership_note(site: &Path, name: &str, starter: DemoLanguage) -> String {
    let text = fs::read_to_string(site.join("Cargo.toml")).unwrap_or_default();
    let root = text.parse::<DocumentMut>().unwrap_or_default();
    let is_listed = text.contains("demos/*") || text.contains(&format!("demos/{name}\""));
    if starter == DemoLanguage::Sketch || !root.contains_key("workspace") || is_listed {
        return String::new();
    }
    format!("Add \"demos/{name}\" to the `members` in your Cargo.toml.\n")
}

/// The page in `content/` that has the same address as `file` would, whatever its letter case.
fn page_at(site: &Path, file: &str) -> Option<String> {
    let address = |file: &str| url::page_output(file).map(|output| output.to_lowercase());
    let wanted = address(file)?;
    let content = site.join(CONTENT);
    let entries = walkdir::WalkDir::new(&content).into_iter().flatten();
    let mut pages = entries.map(|entry| crate::source::name_from(&content, entry.path()));
    pages.find(|page| address(page).as_ref() == Some(&wanted))
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect()
}

/// `moon-lander` as `Moon lander`.
fn title_of(name: &str) -> String {
    let spaced = name.replace(['-', '_'], " ");
    let mut letters = spaced.trim().chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

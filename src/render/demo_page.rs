//! The two pages that every demo gets: one in the site, and one in its source bundle.

use std::sync::{Arc, LazyLock};

use minijinja::{Value, context};

use super::{HOME, MenuEntry, PageBody, PageLayout, embed};
use crate::config::Config;
use crate::content::{Heading, whole_file};
use crate::diagnostic::Problem;
use crate::search::Terms;
use crate::text::Source;
use crate::theme::{FOLDER, Theme, extra_name, fill};
use crate::url;

/// What a demo's pages show of it.
#[derive(Clone, Copy, Debug)]
pub struct DemoPage<'a> {
    pub name: &'a str,
    pub title: &'a str,
    pub description: Option<&'a str>,
    /// The arena's markup, as seen from the page being rendered.
    pub arena: &'a str,
    /// Each control's keys, and what it does.
    pub controls: &'a [(Vec<String>, String)],
    /// How to play with a pointer. May be empty.
    pub help: &'a str,
    pub sources: &'a [Arc<Source>],
    /// Whether it runs in a frame, so that its bundle plays only from a web server.
    pub is_framed: bool,
    /// The other sites that it loads files from.
    pub hosts: &'a [String],
    /// The folder of its bundle that holds its source.
    pub bundled_source: &'a str,
    /// The output paths of the page and of the bundle.
    pub path: &'a str,
    pub bundle: &'a str,
    pub stages: Option<StageView<'a>>,
    /// The whole address of its picture for link previews.
    pub image: Option<&'a str>,
}

/// The stage that a demo's page is turned to. Each has an address, so that moving needs no script.
#[derive(Clone, Copy, Debug)]
pub struct StageView<'a> {
    /// The name of each stage, and the output path of the page that shows it.
    pub all: &'a [(&'a str, String)],
    pub index: usize,
    /// The HTML of what the stage changes. It is empty for the first.
    pub changes: &'a str,
}

const STAGES_STYLE: &str = "demo-stages.css";

/// The interface's words before a site replaces any.
static DEFAULT_STRINGS: LazyLock<toml::Table> = LazyLock::new(|| {
    let text = include_str!("../../templates/strings.toml");
    text.parse().unwrap_or_default()
});

/// The output path of a demo's page, and the id there of a line of one of its source files. `file`
/// is the path from the site's folder.
pub fn demo_line(demo: &str, file: &str, line: usize) -> (String, String) {
    let id = file_id(demo, &url::compose(file));
    (page_path(demo), format!("{id}-L{line}"))
}

/// The id of a line of a source file on the page of a demo or of one of its stages.
pub fn line_id(demo: &str, file: &str, line: usize) -> String {
    demo_line(demo, file, line).1
}

fn page_path(demo: &str) -> String {
    format!("demos/{demo}/{HOME}")
}

/// The id of a file's heading.
fn file_id(demo: &str, file: &str) -> String {
    short_name(demo, file).replace(char::is_whitespace, "_")
}

fn short_name<'a>(demo: &str, file: &'a str) -> &'a str {
    file.strip_prefix(&format!("demos/{demo}/")).unwrap_or(file)
}

impl DemoPage<'_> {
    /// The page's share of the search index.
    pub fn terms(&self) -> Terms {
        let sources = self.sources.iter().map(|source| source.text.as_str());
        let text = sources.collect::<Vec<_>>().join("\n");
        Terms::of_code(self.title, self.description, &text)
    }

    /// The string `key`, or for a framed demo `{key}_framed`. A site that has translated only the
    /// first keeps its own words for every demo that they are true of, which is one that needs no network.
    fn string(&self, theme: &Theme, key: &str) -> String {
        let is_default = |key: &str| {
            DEFAULT_STRINGS.get(key).and_then(toml::Value::as_str) == Some(theme.string(key))
        };
        let framed = format!("{key}_framed");
        let is_local = self.hosts.is_empty();
        let takes_framed = self.is_framed && (is_default(key) || !is_default(&framed) || !is_local);
        let mut text = theme
            .string(if takes_framed { &framed } else { key })
            .to_owned();
        if !is_local {
            text.extend([" ", theme.string("demo_needs_network")]);
        }
        fill(&text, |name| match name {
            "folder" => Some(format!("{}/", self.bundled_source)),
            "sites" => Some(self.hosts.join(", ")),
            _ => None,
        })
    }

    /// The stylesheets that its kind of demo needs beside the arena's.
    fn kind_styles(&self, theme: &Theme) -> Vec<&'static str> {
        embed::styles(self.is_framed, theme)
    }

    fn describe(&self) -> Value {
        let controls = self.controls.iter().map(|(keys, action)| {
            context! { keys => keys.clone(), action => action.as_str() }
        });
        context! {
            name => self.name,
            title => self.title,
            description => self.description,
            help => self.help,
            arena => Value::from_safe_string(self.arena.to_owned()),
            controls => controls.collect::<Value>(),
        }
    }

    /// The files that let an unzipped bundle play from `file://`: its `index.html`, with the
    /// styles and scripts that it needs. The demo's own code is not among them.
    pub fn player_files(
        &self,
        theme: &Theme,
        config: &Config,
    ) -> Result<Vec<(String, Vec<u8>)>, Problem> {
        let bundle_help = self.string(theme, "demo_bundle_help");
        let styles = self.kind_styles(theme);
        let demo = context! { bundle_help, styles, ..self.describe() };
        let html = theme.render("bundle.html", HOME, context! { demo })?;
        let is_needed = |name: &&str| html.contains(theme.asset(name));
        let needed = theme.asset_names().filter(is_needed);
        let needed = needed.map(|name| format!("{FOLDER}{name}"));
        let needed = needed.chain(config.extra_css.iter().map(|name| extra_name(name)));
        let assets = needed.flat_map(|name| theme.asset_with_needs(&name));
        let mut files: Vec<_> = assets.map(|f| (f.path.clone(), f.bytes.clone())).collect();
        files.push((HOME.to_owned(), (html + "\n").into_bytes()));
        files.sort();
        files.dedup();
        Ok(files)
    }
}

impl PageLayout<'_> {
    /// A demo's page. `used_by` holds the output paths of the pages that embed it, in any order.
    pub fn demo(&self, demo: &DemoPage, used_by: &[&str]) -> Result<String, Problem> {
        let name = demo.name;
        let (path, whole) = (demo.path.to_owned(), page_path(name));
        let mut pages = self.navigation.in_reading_order(used_by);
        // The home page is a shop window, not a tutorial, unless it is the only page with the demo.
        if pages.len() > 1 {
            pages.retain(|page| page.path != HOME);
        }
        let tutorials: Value = pages.iter().map(|page| self.link(&path, page)).collect();

        let sections = [
            (
                "controls",
                !demo.controls.is_empty() || !demo.help.is_empty(),
            ),
            (
                "changes",
                demo.stages.is_some_and(|view| !view.changes.is_empty()),
            ),
            ("tutorials", !pages.is_empty()),
            ("source", true),
        ];
        let sections = sections.into_iter().filter(|(_, is_shown)| *is_shown);
        let sections = sections.map(|(section, _)| Heading {
            level: 2,
            id: format!("pd-{section}"),
            text: self.theme.string(&format!("demo_{section}")).to_owned(),
        });
        let mut headings: Vec<Heading> = sections.collect();
        let mut files = Vec::new();
        for source in demo.sources {
            let id = file_id(name, &source.name);
            let text = short_name(name, &source.name).to_owned();
            let listing = whole_file(source, &format!("{id}-L"));
            files.push(context! {
                name => text.as_str(),
                id => id.as_str(),
                listing => Value::from_safe_string(listing),
            });
            headings.push(Heading { level: 3, id, text });
        }
        let stages = demo.stages.map(|view| self.stages(view, &path));
        let tab_title = (demo.stages.filter(|_| path != whole))
            .map(|view| format!("{} ({})", demo.title, view.all[view.index].0));
        let entry = MenuEntry {
            title: demo.title.to_owned(),
            description: demo.description.map(str::to_owned),
            ..MenuEntry::default()
        };
        let mut styles = demo.kind_styles(self.theme);
        if stages.is_some() {
            styles.extend([STAGES_STYLE, crate::content::changes::STYLE]);
        }
        let page = PageBody {
            path: &path,
            headings: &headings,
            has_arena: true,
            arena_assets: &styles,
            tab_title: tab_title.as_deref(),
            stands_for: (path != whole).then_some(whole.as_str()),
            unlisted: Some(&entry),
            image: demo.image,
            ..PageBody::default()
        };
        let download = self.theme.link(&path, demo.bundle);
        let download_help = demo.string(self.theme, "demo_download_help");
        let demo =
            context! { tutorials, files, download, download_help, stages, ..demo.describe() };
        self.render("demo.html", &page, context! { demo })
    }

    /// What the template is given of a demo's stages.
    fn stages(&self, view: StageView, path: &str) -> Value {
        let link = |index: usize| {
            let (name, page) = view.all.get(index)?;
            let url = self.theme.link(path, page);
            Some(context! { name => *name, url, is_current => index == view.index })
        };
        context! {
            all => (0..view.all.len()).filter_map(link).collect::<Value>(),
            name => view.all[view.index].0,
            number => view.index + 1,
            previous => view.index.checked_sub(1).and_then(link),
            next => link(view.index + 1),
            changes => Value::from_safe_string(view.changes.to_owned()),
        }
    }
}

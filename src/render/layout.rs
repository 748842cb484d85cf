//! Puts content into the theme's templates. What `page` holds here is what templates can rely on.

use jiff::civil::Date;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::contents::table_of_contents;
use super::menu::{Menu, MenuWords};
use super::navigation::{GALLERY, HOME, MenuEntry, Navigation};
use crate::config::Config;
use crate::content::Heading;
use crate::diagnostic::Problem;
use crate::theme::{Theme, fill};
use crate::url::{self, NOT_FOUND};

/// The theme's own icon, which a page draws in the accent colour unless the site has replaced it.
const DEFAULT_ICON: &[u8] = include_bytes!("../../templates/favicon.svg");

/// A page's body. Its title and description are in the navigation.
#[derive(Clone, Copy, Debug, Default)]
pub struct PageBody<'a> {
    /// The page's output path.
    pub path: &'a str,
    pub html: &'a str,
    pub headings: &'a [Heading],
    /// What a book's chapter asks for as the whole of its `<title>`.
    pub tab_title: Option<&'a str>,
    /// Whether the body holds a demo, and so needs the arena's script and styles.
    pub has_arena: bool,
    /// The styles and scripts that only some pages with demos need, by their names within `templates/`.
    pub arena_assets: &'a [&'a str],
    /// What stands in for the navigation's entry, on a page that has none.
    pub unlisted: Option<&'a MenuEntry>,
    /// The output path of the page whose place in the navigation this one shares, as a stage shares
    /// its demo's.
    pub stands_for: Option<&'a str>,
    /// The keys of its front matter that playdoc itself has no use for.
    pub extra: Option<&'a serde_json::Map<String, serde_json::Value>>,
    /// The path of its file from the site's folder, if an author wrote it.
    pub source: Option<&'a str>,
    /// The whole address of the picture that other sites show beside a link to it.
    pub image: Option<&'a str>,
    /// Whether the body lists the lessons within the page.
    pub has_syllabus: bool,
}

/// A demo in the gallery.
#[derive(Clone, Debug, Hash)]
pub struct Card {
    /// The output path of the demo's page.
    pub path: String,
    /// The poster's markup, as seen from the gallery's page.
    pub poster: String,
}

/// Everything that is the same for each page of a site.
#[derive(Clone, Copy)]
pub struct PageLayout<'a> {
    pub theme: &'a Theme,
    pub config: &'a Config,
    pub navigation: &'a Navigation,
    pub gallery: &'a [Card],
}

impl PageLayout<'_> {
    /// A page that an author wrote.
    pub fn page(&self, page: &PageBody) -> Result<String, Problem> {
        self.render_with_course("page.html", page)
    }

    /// The index of a folder that has no page of its own.
    pub fn section(&self, path: &str) -> Result<String, Problem> {
        let page = PageBody {
            path,
            ..PageBody::default()
        };
        self.render_with_course("section.html", &page)
    }

    pub fn not_found(&self) -> Result<String, Problem> {
        let page = PageBody {
            path: NOT_FOUND,
            ..PageBody::default()
        };
        self.render(NOT_FOUND, &page, context! {})
    }

    /// The page at output path `from` that sends readers on to output path `to`.
    pub fn redirect(&self, from: &str, to: &str) -> Result<String, Problem> {
        let title = self.navigation.get(to).map_or(to, |entry| &entry.title);
        let target = context! {
            title,
            url => url::relative(from, to),
            permalink => self.permalink(to),
        };
        self.forward(from, target)
    }

    /// The same for a URL, as a book's settings give it.
    pub fn redirect_to_url(&self, from: &str, url: &str) -> Result<String, Problem> {
        self.forward(from, context! { title => url, url })
    }

    fn forward(&self, from: &str, target: Value) -> Result<String, Problem> {
        let context = context! { target, moved => self.moved(from) };
        self.theme.render("redirect.html", from, context)
    }

    /// JSON that gives the new URL of each section that has left a book's page.
    fn moved(&self, path: &str) -> Option<String> {
        serde_json::to_string(self.config.book.as_ref()?.moved.get(path)?).ok()
    }

    pub(super) fn render(
        &self,
        name: &str,
        page: &PageBody,
        more: Value,
    ) -> Result<String, Problem> {
        // The gallery's posters take their colours from the arena's stylesheet.
        let has_arena = page.has_arena || page.path == GALLERY && !self.gallery.is_empty();
        let page = &PageBody { has_arena, ..*page };
        let context = context! { page => self.describe(page), ..more };
        let mut html = self.theme.render(name, page.path, context)?;
        if page.has_arena {
            self.add_arena(page.path, &mut html);
        }
        self.add_arena_assets(page, &mut html);
        html.push('\n');
        Ok(html)
    }

    /// Demos play in an author's own template too, though it knows nothing of their script.
    fn add_arena(&self, path: &str, html: &mut String) {
        let [style, script] = ["arena/arena.css", "arena/arena.js"]
            .map(|name| self.theme.link(path, self.theme.asset(name)));
        if !html.contains(&script) {
            let tags = format!(
                "<link rel=\"stylesheet\" href=\"{style}\"><script src=\"{script}\" defer></script>"
            );
            let end = html.find("</head>").or_else(|| html.rfind("</body>"));
            html.insert_str(end.unwrap_or(html.len()), &tags);
        }
    }

    /// They go straight after the arena's stylesheet, or else the theme's, so that the author's
    /// still come later.
    fn add_arena_assets(&self, page: &PageBody, html: &mut String) {
        let url = |name: &str| self.theme.link(page.path, self.theme.asset(name));
        let tag = |name: &str| match url(name) {
            url if name.ends_with(".js") => format!("<script src=\"{url}\" defer></script>"),
            url => format!("<link rel=\"stylesheet\" href=\"{url}\">"),
        };
        let tags: String = page.arena_assets.iter().copied().map(tag).collect();
        if !tags.is_empty() {
            let mut own = ["arena/arena.css", "theme.css"].into_iter();
            let sheet = own.find_map(|name| html.find(&url(name)));
            let end = sheet.and_then(|at| Some(at + html[at..].find('>')? + 1));
            let end = end.or_else(|| html.find("</head>"));
            html.insert_str(end.unwrap_or(html.len()), &tags);
        }
    }

    fn describe(&self, page: &PageBody) -> Value {
        let nodes = &self.navigation.nodes;
        let position = self
            .navigation
            .position(page.stands_for.unwrap_or(page.path));
        let not_found = MenuEntry {
            title: self.theme.string("not_found").to_owned(),
            ..MenuEntry::default()
        };
        let unlisted = page.unlisted.unwrap_or(&not_found);
        let entry = position.map_or(unlisted, |index| &nodes[index].entry);
        let own_path = page.stands_for.map_or(&*entry.path, |_| page.path);
        let trail = self.navigation.trail(position.unwrap_or(0));
        let menu = Menu {
            navigation: self.navigation,
            trail: &trail,
            link: &|to| self.theme.link(page.path, to),
            words: MenuWords {
                more: self.theme.string("more_pages"),
                all: self.theme.string("all_pages"),
                namesake: self.theme.string("demo_namesake"),
            },
        };
        let link = |index: usize| Some(self.link(page.path, &nodes.get(index)?.entry));
        let parents = trail.iter().rev().skip(1).rev().skip(1);
        let parents = parents.filter(|&&index| self.navigation.is_page(index));
        // A book's subchapters often open with a lower heading.
        let is_title = |heading: &Heading| heading.level == 1 || self.config.book.is_some();
        let is_course_home = self.is_course_home(page.path);
        let sections = if is_course_home { &[] } else { page.headings };
        let icon = self.theme.asset_with_needs("templates/favicon.svg");
        context! {
            title => entry.title.as_str(),
            tab_title => page.tab_title,
            moved => self.moved(page.path),
            description => entry.description.clone(),
            date => entry.date.map(|date| date.to_string()),
            date_text => entry.date.map(|date| self.spell(date)),
            draft => entry.draft,
            permalink => position.and_then(|_| self.permalink(own_path)),
            content => Value::from_safe_string(page.html.to_owned()),
            toc => Value::from_safe_string(table_of_contents(sections)),
            menu => Value::from_safe_string(menu.html()),
            parents => parents.filter_map(|&index| link(index)).collect::<Value>(),
            previous => position.and_then(|index| link(self.navigation.previous(index)?)),
            next => position.and_then(|index| link(self.navigation.next(index)?)),
            children => self.children(page),
            gallery => self.cards(page),
            extra => page.extra.map_or_else(|| context! {}, |extra| Serde(extra).into()),
            is_home => page.path == HOME,
            is_course_home,
            has_syllabus => page.has_syllabus,
            number => position.map(|index| nodes[index].number.as_str()),
            lesson => position.and_then(|index| self.lesson_label(index)),
            edit_url => page.source.and_then(|file| self.edit_url(file)),
            repository => self.config.repository.as_deref(),
            footer => self.footer(page.path).map(Value::from_safe_string),
            image => page.image,
            has_own_icon => icon.first().is_some_and(|file| file.bytes != DEFAULT_ICON),
            has_title => page.headings.iter().any(is_title)
                || page.html.trim_start().starts_with("<h1"),
            has_arena => page.has_arena,
            progress => self.progress(page),
            edition => self.edition(page.path),
        }
    }

    /// What the script that keeps a reader's progress needs to know. It names each page by its URL
    /// from the site's root. Only the home page lists the lessons.
    pub(super) fn progress(&self, &PageBody { path, html, .. }: &PageBody) -> Option<Value> {
        let Navigation { nodes, lessons, .. } = self.navigation;
        if !self.config.progress {
            return None;
        }
        let id = |path: &str| url::encode(url::pretty(path));
        // A book's home page is its first chapter again, and shares that chapter's progress.
        let position = self.navigation.position(path);
        let listed = lessons.iter().filter(|_| path == HOME);
        Some(context! {
            id => id(position.map_or(path, |index| &nodes[index].entry.path)),
            is_lesson => position.is_some_and(|index| lessons.binary_search(&index).is_ok()),
            has_goals => html.contains(" data-goal=\""),
            lessons => listed.map(|&index| id(&nodes[index].entry.path)).collect::<Value>(),
        })
    }

    pub(super) fn link(&self, from: &str, to: &MenuEntry) -> Value {
        context! {
            title => to.title.as_str(),
            description => to.description.clone(),
            url => self.theme.link(from, &to.path),
            number => self.navigation.number(&to.path),
        }
    }

    fn spell(&self, date: Date) -> String {
        let month = self.theme.month(date.month() as usize);
        fill(self.theme.string("date"), |name| match name {
            "day" => Some(date.day().to_string()),
            "month" => Some(month.map_or_else(|| date.month().to_string(), str::to_owned)),
            "year" => Some(date.year().to_string()),
            _ => None,
        })
    }
}

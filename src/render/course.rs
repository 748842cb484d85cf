//! What a course adds to its pages: the Start button, the syllabus, and each lesson's number.

use minijinja::{Value, context};

use super::{HOME, PageBody, PageLayout};
use crate::diagnostic::Problem;
use crate::theme::fill;

/// What `{{#syllabus}}` leaves in a page's HTML.
const SYLLABUS_PLACE: &str = "<div class=\"pd-syllabus\"></div>";

/// The stylesheet of the Start button and the syllabus, which other pages do not load.
const STYLE: &str = "course/home.css";

/// A syllabus that would have more lines than this lists its sections without their lessons.
const MOST_LINES: usize = 200;

impl PageLayout<'_> {
    pub(super) fn is_course_home(&self, path: &str) -> bool {
        self.is_course() && path == HOME && !self.navigation.lessons.is_empty()
    }

    fn is_course(&self) -> bool {
        self.config.course && self.config.book.is_none()
    }

    /// Renders a page that may have a syllabus, with the template of this name.
    pub(super) fn render_with_course(
        &self,
        name: &str,
        page: &PageBody,
    ) -> Result<String, Problem> {
        let Some(html) = self.with_course(page)? else {
            return self.render(name, page, context! {});
        };
        let page = PageBody {
            html: &html,
            arena_assets: &[page.arena_assets, &[STYLE]].concat(),
            has_syllabus: true,
            ..*page
        };
        self.render(name, &page, context! {})
    }

    /// A page's HTML with its syllabus, and on a course's home page the Start button. `None` if it
    /// has neither. They are part of the content, so a site's own `page.html` shows them too.
    fn with_course(&self, page: &PageBody) -> Result<Option<String>, Problem> {
        let PageBody { path, html, .. } = *page;
        let is_placed = memchr::memmem::find(html.as_bytes(), SYLLABUS_PLACE.as_bytes()).is_some();
        let is_home = self.is_course_home(path);
        if !is_placed && !is_home {
            return Ok(None);
        }
        let lessons = self.syllabus(path);
        let context = context! { lessons, has_heading => !is_placed };
        let syllabus = self.theme.render("course/syllabus.html", path, context)?;
        let mut html = match is_placed {
            true => html.replace(SYLLABUS_PLACE, &syllabus),
            false => [html, &syllabus].concat(),
        };
        if let Some(&first) = self.navigation.lessons.first().filter(|_| is_home) {
            let opening = ..end_of_opening(&html);
            let start = context! {
                opening => Value::from_safe_string(html[opening].to_owned()),
                first => self.link(path, &self.navigation.nodes[first].entry),
                count => self.navigation.lessons.len(),
                page => context! { progress => self.progress(page) },
            };
            let start = self.theme.render("course/start.html", path, start)?;
            html.replace_range(opening, &start);
        }
        Ok(Some(html))
    }

    /// The lessons and sections within a page, each section with those directly within it. Where
    /// nothing has a number, it is all the pages within.
    fn syllabus(&self, path: &str) -> Value {
        let navigation = self.navigation;
        let within = |index: usize| match self.is_course() {
            true => Vec::from_iter(navigation.numbered_within(index)),
            false => {
                let children = navigation.nodes[index].children.iter().copied();
                Vec::from_iter(children.filter(|&at| navigation.is_page(at)))
            }
        };
        let outer = navigation.position(path).map(within).unwrap_or_default();
        let lines: usize = outer.iter().map(|&at| 1 + within(at).len()).sum();
        let link = |index: usize| self.link(path, &navigation.nodes[index].entry);
        let line = |index: usize| {
            let inner = within(index).into_iter().filter(|_| lines <= MOST_LINES);
            context! { lessons => inner.map(link).collect::<Value>(), ..link(index) }
        };
        outer.into_iter().map(line).collect()
    }

    /// The words above a lesson's title, such as "Lesson 3 of 14".
    pub(super) fn lesson_label(&self, index: usize) -> Option<String> {
        let navigation = self.navigation;
        let number = &navigation.nodes[index].number;
        if number.is_empty() || !self.is_course() {
            return None;
        }
        let key = match navigation.last_number {
            _ if navigation.numbered_within(index).next().is_some() => "course.part",
            Some(_) => "course.lesson_of",
            None => "course.lesson",
        };
        Some(fill(self.theme.string(key), |name| match name {
            "number" => Some(number.clone()),
            "count" => Some(navigation.last_number?.to_string()),
            _ => None,
        }))
    }
}

/// Where the title and the paragraph straight after it end, in a page that opens with its title.
fn end_of_opening(html: &str) -> usize {
    let after = |from: usize, start: &str, end: &str| {
        let rest = &html[from..];
        let at = rest.trim_start().starts_with(start).then(|| rest.find(end));
        Some(from + at?? + end.len())
    };
    after(0, "<h1", "</h1>").map_or(0, |title| after(title, "<p>", "</p>").unwrap_or(title))
}

#[cfg(test)]
mod tests {
    use super::end_of_opening;

    #[test]
    fn the_opening_is_the_title_and_at_most_one_paragraph() {
        let opening = |html: &'static str| &html[..end_of_opening(html)];
        assert_eq!(
            opening("<h1>A</h1>\n<p>b</p><p>c</p>"),
            "<h1>A</h1>\n<p>b</p>"
        );
        assert_eq!(opening("<h1>A</h1><div><p>b</p></div>"), "<h1>A</h1>");
        assert_eq!(opening("<p>b</p><h1>A</h1>"), "");
    }
}

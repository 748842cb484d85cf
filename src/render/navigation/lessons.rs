//! Which pages are lessons, and their numbers in a course.

use super::Navigation;

impl Navigation {
    /// Says which pages are lessons, by their output paths.
    pub fn with_lessons<'a>(mut self, paths: impl Iterator<Item = &'a str>) -> Self {
        self.lessons = paths.filter_map(|path| self.position(path)).collect();
        self.lessons.sort_unstable();
        self
    }

    /// In a course, numbers the lessons and the sections that hold any. A number counts within its
    /// section, so a new lesson renumbers no other section. A book keeps its own numbers.
    pub fn numbered(mut self, is_course: bool) -> Self {
        if !is_course || !self.is_page(0) {
            return self;
        }
        let mut is_counted = vec![false; self.nodes.len()];
        for &lesson in &self.lessons {
            for at in self.trail(lesson) {
                is_counted[at] = true;
            }
        }
        let mut counts = vec![0_usize; self.nodes.len()];
        for at in (0..self.nodes.len()).filter(|&at| is_counted[at]) {
            if let Some(parent) = self.nodes[at].parent {
                counts[parent] += 1;
                self.nodes[at].number = match self.nodes[parent].number.as_str() {
                    "" => counts[parent].to_string(),
                    outer => format!("{outer}.{}", counts[parent]),
                };
            }
        }
        let has_sections = counts[1..].iter().any(|&count| count > 0);
        self.last_number = (!has_sections).then_some(counts[0]);
        self.seal();
        self
    }

    /// The numbered pages and sections directly within the node at `index`.
    pub(in crate::render) fn numbered_within(&self, index: usize) -> impl Iterator<Item = usize> {
        let children = self.nodes[index].children.iter().copied();
        children.filter(|&at| self.is_page(at) && !self.nodes[at].number.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::super::outline;

    fn numbers(pages: &[&str], is_course: bool) -> (String, Option<usize>) {
        let lessons = pages.iter().filter(|page| !page.ends_with("about"));
        let lessons = Vec::from_iter(lessons.map(|page| format!("{page}/index.html")));
        let navigation = outline(&Vec::from_iter(pages.iter().map(|page| (page, None))))
            .with_lessons(lessons.iter().map(String::as_str))
            .numbered(is_course);
        let numbers = navigation.entries().map(|e| navigation.number(&e.path));
        (Vec::from_iter(numbers).join("|"), navigation.last_number)
    }

    #[test]
    fn only_a_courses_lessons_are_counted() {
        assert_eq!(
            numbers(&["a", "about", "b"], true),
            ("|1||2".into(), Some(2))
        );
        assert_eq!(numbers(&["a", "about", "b"], false), ("|||".into(), None));
    }

    #[test]
    fn a_section_has_a_number_if_it_holds_a_lesson() {
        let pages = ["a", "b/about", "c/x", "c/y/z"];
        assert_eq!(numbers(&pages, true), ("|1|||2|2.1|2.2|2.2.1".into(), None));
    }
}

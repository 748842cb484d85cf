//! Hashes of the navigation, by which the cache knows when a page must be rendered again.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

use super::{HOME, MenuLine, Navigation, Node};

impl Navigation {
    /// Works out the nodes' hashes. Whatever changes a node calls this afterwards.
    pub(super) fn seal(&mut self) {
        for node in &mut self.nodes {
            let mut hasher = Xxh3Default::new();
            (&node.entry.path, &node.entry.title).hash(&mut hasher);
            (&node.role, &node.number, node.is_namesake).hash(&mut hasher);
            node.line = hasher.finish();
        }
        for index in 0..self.nodes.len() {
            let mut hasher = Xxh3Default::new();
            for &at in [index].iter().chain(&self.nodes[index].children) {
                self.nodes[at].hash_link(&mut hasher);
            }
            self.nodes[index].digest = hasher.finish();
        }
    }

    /// Changes whenever the navigation that this page shows might. In a large site, a change
    /// within one section mostly leaves the pages of the others alone.
    pub fn page_fingerprint(&self, path: &str) -> u64 {
        let mut hasher = Xxh3Default::new();
        let index = self.position(path).unwrap_or(0);
        let trail = self.trail(index);
        self.walk_menu(&trail, |line| match line {
            MenuLine::Start(at, fold) => hasher.write_u64(self.nodes[at].line ^ fold as u64),
            MenuLine::End(_) => hasher.write_u8(0),
            MenuLine::More(at, count) => (self.nodes[at].line, count).hash(&mut hasher),
        });
        let neighbours = [self.previous(index), self.next(index)];
        for at in neighbours.into_iter().flatten().chain(trail) {
            self.nodes[at].hash_link(&mut hasher);
        }
        // A page lists its children, and a syllabus their children too.
        for &at in [index].iter().chain(&self.nodes[index].children) {
            self.nodes[at].digest.hash(&mut hasher);
        }
        // The home page starts the first lesson, and sums up the reader's progress through them all.
        for &at in self.lessons.iter().filter(|_| path == HOME) {
            self.nodes[at].line.hash(&mut hasher);
        }
        self.last_number.hash(&mut hasher);
        hasher.finish()
    }

    /// Changes whenever any page's navigation does, which editing a page's body never causes.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        for node in &self.nodes {
            node.digest.hash(&mut hasher);
        }
        hasher.finish()
    }
}

impl Node {
    fn hash_link(&self, hasher: &mut impl Hasher) {
        let entry = &self.entry;
        (self.line, &entry.description).hash(hasher);
        (entry.date, entry.draft, self.children.is_empty()).hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::super::outline;

    /// The pages whose fingerprints change when one more joins 30 sections of 20.
    fn changed_by(added: &str) -> Vec<String> {
        let mut pages = Vec::from_iter((0..600).map(|n| (format!("s{}/p{n}", n / 20), None)));
        let before = outline(&pages);
        pages.push((added.to_owned(), None));
        let after = outline(&pages);
        let paths = before.entries().map(|entry| entry.path.clone());
        let is_changed =
            |path: &String| before.page_fingerprint(path) != after.page_fingerprint(path);
        paths.filter(is_changed).collect()
    }

    #[test]
    fn a_new_page_changes_its_own_section_and_the_home_page() {
        let changed = changed_by("s0/p5b");
        assert_eq!(changed.len(), 22);
        assert!(changed[1..].iter().all(|path| path.starts_with("s0/")));
    }

    #[test]
    fn a_new_first_page_also_changes_the_menus_that_show_it() {
        let changed = changed_by("s0/a");
        let has = |path: &str| changed.iter().any(|other| other == path);
        assert!(has("s1/p25/index.html") && !has("s29/p590/index.html"));
    }
}

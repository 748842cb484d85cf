//! Chooses the lines of the menu that one page shows. Their number is bounded, however large the site.
//!
//! The menu's HTML and the page's fingerprint both follow this one walk, so they cannot disagree.

use super::{GALLERY, Navigation, RowKind};

/// In a larger site, the most pages listed beside the current one, or within it.
const NEAR: usize = 50;

/// The most pages listed at each level further out.
const FAR: usize = 20;

/// Up to this many lines, a site's closed sections hold their pages at any depth.
const MEDIUM: usize = 500;

/// In a larger one, the closed sections of a list share this many lines, and each gets at least
/// `FEWEST`. Every page of the site repeats them.
const SHARED: usize = 60;
const FEWEST: usize = 3;

/// Once a menu has this many lines, the sections that remain give a link in place of their pages.
const FULL: usize = 600;

/// How a line's section starts out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    /// The line is shown with nothing within it.
    Leaf,
    Open,
    Closed,
}

#[derive(Clone, Copy, Debug)]
pub enum MenuLine {
    /// The line of the node at this index starts. The lines within it follow, and then an `End`.
    Start(usize, Fold),
    End(Fold),
    /// A link to the node that leads on to the lines left out. A section that shows only its first
    /// pages does not count the rest, or a new page would change the menu of every other section.
    More(usize, Option<usize>),
}

struct MenuWalk<'a, Visit> {
    navigation: &'a Navigation,
    trail: &'a [usize],
    visit: Visit,
    lines: usize,
}

impl Navigation {
    /// Visits the menu's lines in order. `trail` is the current page and those that hold it.
    pub(in crate::render) fn walk_menu(&self, trail: &[usize], visit: impl FnMut(MenuLine)) {
        let mut walk = MenuWalk {
            navigation: self,
            trail,
            visit,
            lines: 0,
        };
        walk.list(0, 0, None);
    }
}

impl<Visit: FnMut(MenuLine)> MenuWalk<'_, Visit> {
    /// Lists the children of `parent`: those around the trail, or else at most the `first` few.
    fn list(&mut self, parent: usize, depth: usize, first: Option<usize>) {
        let navigation = self.navigation;
        let nodes = &navigation.nodes;
        let children = &nodes[parent].children;
        let is_aside = self.trail.get(depth) != Some(&parent);
        let most = match first {
            _ if navigation.is_whole => children.len(),
            _ if is_aside && self.lines > FULL => 0,
            Some(first) => first,
            None if depth + 2 >= self.trail.len() => NEAR,
            None => FAR,
        };
        let length = children.len().min(most);
        let current = self.trail.get(depth + 1).copied().filter(|_| !is_aside);
        let centre = current.map_or(0, |current| nodes[current].rank);
        let start = (centre.saturating_sub(length / 2)).min(children.len() - length);
        let (before, rest) = children.split_at(start);
        let (shown, after) = rest.split_at(length);

        let is_large = nodes.len() > MEDIUM;
        let sections = shown.iter().filter(|&&at| !nodes[at].children.is_empty());
        let share = (SHARED / sections.count().max(1)).clamp(FEWEST, FAR);
        if let Some(&nearest) = before.last() {
            self.more(nearest, Navigation::previous, Some(before.len()));
        }
        for &child in shown {
            let node = &nodes[child];
            let fold = match () {
                () if node.children.is_empty() => Fold::Leaf,
                // A book's chapter that is not written has no page from which to reach those within it.
                () if current == Some(child) || node.role != RowKind::Page => Fold::Open,
                () if first.is_some() => Fold::Leaf,
                // The demos are in the lessons too, so they need not crowd the menu.
                () if navigation.is_whole && node.entry.path != GALLERY => Fold::Open,
                () => Fold::Closed,
            };
            self.lines += 1;
            (self.visit)(MenuLine::Start(child, fold));
            if fold != Fold::Leaf {
                let is_cut = is_large && fold == Fold::Closed;
                self.list(child, depth + 1, is_cut.then_some(share).or(first));
            }
            (self.visit)(MenuLine::End(fold));
        }
        if let Some(&nearest) = after.first() {
            let is_counted = first.is_none() || !navigation.is_page(0);
            self.more(nearest, Navigation::next, is_counted.then_some(after.len()));
        }
    }

    /// Links to the lines that are left out on one side. `onward` finds the next page on that side,
    /// for when the `nearest` of them is none.
    fn more(
        &mut self,
        nearest: usize,
        onward: fn(&Navigation, usize) -> Option<usize>,
        count: Option<usize>,
    ) {
        let navigation = self.navigation;
        // A site's sections list their pages. A book's do not, so the link goes on to the next ones.
        let target = if navigation.is_page(0) {
            navigation.nodes[nearest].parent
        } else if navigation.is_page(nearest) {
            Some(nearest)
        } else {
            onward(navigation, nearest).or_else(|| navigation.next(nearest))
        };
        if let Some(target) = target {
            (self.visit)(MenuLine::More(target, count));
        }
    }
}

//! How much a build compiles, and in which order a preview takes the demos that it has never compiled.

use std::collections::{BTreeMap, BTreeSet};

/// The keys of the demos and stages that the open pages show. It is `None` if no page is open.
pub type OnScreen<'a> = Option<&'a BTreeSet<String>>;

/// Which crates a build compiles. Any other demo stays as it was, or is put off if it has never compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agenda<'a> {
    Everything,
    /// One of a preview's turns, which takes what is on screen first.
    Turn(OnScreen<'a>),
    Nothing,
}

/// The demos that wait for a later turn. `unmade` has those that have never compiled, each with whether
/// it is likely to be slow. `made` counts the others.
pub fn put_off(
    unmade: &BTreeMap<&str, bool>,
    made: usize,
    on_screen: OnScreen,
) -> BTreeSet<String> {
    let keys = on_screen.into_iter().flatten();
    let shown = BTreeSet::from_iter(keys.filter_map(|key| key.split('@').next()));
    let mut queue = Vec::from_iter(unmade.keys().copied());
    queue.sort_by_key(|name| (!shown.contains(name), unmade[name]));
    // The first turn compiles the library, and by its end a page is open. Each turn has a cost of its
    // own, so they grow.
    let taken = match queue.iter().filter(|name| shown.contains(*name)).count() {
        0 => made + 1,
        count => count,
    };
    queue.into_iter().skip(taken).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn demos_on_screen_come_first_and_then_the_quick_ones_in_growing_turns() {
        let unmade = BTreeMap::from([("a", true), ("b", false), ("c", false), ("d", true)]);
        let later = |made, shown: &[&str]| {
            let shown = BTreeSet::from_iter(shown.iter().map(|key| (*key).to_owned()));
            String::from_iter(put_off(&unmade, made, Some(&shown)))
        };
        assert_eq!(String::from_iter(put_off(&unmade, 0, None)), "acd");
        assert_eq!(later(1, &["done"]), "ad");
        assert_eq!(later(9, &["d@start", "c"]), "ab");
        assert_eq!(later(3, &[]), "");
    }
}

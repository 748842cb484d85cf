//! Puts a build's problems in the order in which an author would work through them.

use crate::diagnostic::{Problem, Severity};

/// Applies `--lenient`, sorts by file and place, and drops repeats: a fault in a template or an
/// included file is met again by every page that uses it.
pub fn settle(mut problems: Vec<Problem>, lenient: bool) -> Vec<Problem> {
    for problem in problems
        .iter_mut()
        .filter(|problem| lenient && problem.breakable)
    {
        problem.severity = Severity::Warning;
    }
    problems.sort_by(|a, b| identity(a).cmp(&identity(b)));
    problems.dedup_by(|a, b| identity(a) == identity(b));
    problems
}

fn identity(problem: &Problem) -> impl Ord {
    let place = problem.place.as_ref();
    let file = place
        .map(|place| &place.source.name)
        .or(problem.file.as_ref());
    (
        file,
        place.map(|place| place.range.start),
        problem.severity,
        &problem.message,
        &problem.detail,
    )
}

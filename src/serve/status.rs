//! What an open page is told about the latest build.

use serde::Serialize;

use crate::diagnostic::{Colour, Problem, render};

/// A page lists this many errors, and as many warnings. The terminal lists more.
const MAX_LISTED: usize = 100;

#[derive(Default, Serialize)]
pub struct Status {
    errors: Messages,
    warnings: Messages,
    /// How many saves the preview has seen. If this stays the same, a page changed only as demos arrived.
    pub edits: u64,
}

#[derive(Default, Serialize)]
struct Messages {
    count: usize,
    /// The first of them, as the terminal shows them.
    listed: Vec<String>,
}

impl Status {
    pub fn new(problems: &[Problem], edits: u64) -> Self {
        let mut status = Self {
            edits,
            ..Self::default()
        };
        for problem in problems {
            let messages = if problem.is_error() {
                &mut status.errors
            } else {
                &mut status.warnings
            };
            messages.count += 1;
            if messages.count <= MAX_LISTED {
                messages.listed.push(render(problem, Colour::Plain));
            }
        }
        status
    }
}

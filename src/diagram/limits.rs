//! The limits on one diagram. docs/content/reference/diagrams.md states them.

use std::time::Duration;

use super::drawing::Undrawn;

/// The length of its text.
pub const BYTES: usize = 16 << 10;

/// The time to lay a diagram out grows much faster than these two counts.
pub const NODES: usize = 100;
pub const EDGES: usize = 150;

/// The length of its SVG.
pub const SVG_BYTES: usize = 1 << 20;

/// This stops what the other limits let through.
pub const TIME: Duration = Duration::from_secs(20);

pub fn check(what: &str, count: usize, limit: usize) -> Result<(), Undrawn> {
    if count <= limit {
        return Ok(());
    }
    Err(Undrawn::new(format!(
        "it passes the limit of {limit} {what}"
    )))
}

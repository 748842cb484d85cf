//! The numbers of a page's figures and equations, by which references name them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The id of a numbered figure starts with this.
pub const FIGURE_PREFIX: &str = "fig-";

/// Whether an id is written as those of figures and equations are.
pub fn is_label_id(id: &str) -> bool {
    [FIGURE_PREFIX, "fig:", "eq-", "eq:"]
        .iter()
        .any(|prefix| id.starts_with(prefix))
}

/// What a page has numbered, by id.
pub type Labels = BTreeMap<String, Label>;

/// Something that has a number. Each page counts its own, and each kind apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Label {
    Figure(usize),
    Equation(usize),
    /// An equation that its author named with `\tag`. This is the text between the parentheses.
    Tagged(String),
}

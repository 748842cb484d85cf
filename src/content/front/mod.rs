//! What a page says about itself.

pub mod date;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Problem;
use crate::source::Source;

/// What is known of a page before its body is rendered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Meta {
    /// Plain text: the front matter's, else the first heading's, else the file's name.
    pub title: String,
    pub description: Option<String>,
    #[serde(with = "date::stored")]
    pub date: Option<jiff::civil::Date>,
    /// Finite. Lower comes first.
    pub order: Option<f64>,
    pub draft: bool,
    /// Former addresses of the page, as written.
    pub redirects: Vec<Redirect>,
    /// Every other key, for templates.
    pub extra: serde_json::Map<String, serde_json::Value>,
    /// The offset in bytes at which the Markdown starts.
    pub body: usize,
    #[serde(skip)]
    pub problems: Vec<Problem>,
}

/// A former address of a page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Redirect {
    pub text: String,
    /// Where it stands in the page's source.
    pub range: Range<usize>,
}

/// Reads a page's front matter.
pub fn read(source: &Arc<Source>) -> Meta {
    Meta {
        title: source.name.clone(),
        ..Meta::default()
    }
}

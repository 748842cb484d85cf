//! Stands in for the markup of arenas, which is not written yet.

use crate::content::Part;
use crate::demo::{Demo, Demos};
use crate::diagnostic::Problem;
use crate::render::Theme;

pub const STANDALONE_GLUE: &str = "player/demo.js";

#[derive(Default)]
pub struct Expanded {
    pub html: String,
    pub ids: Vec<String>,
    pub demos_used: Vec<String>,
    pub has_arena: bool,
    pub problems: Vec<Problem>,
}

pub fn expand(parts: &[Part], _path: &str, _demos: &Demos, _theme: &Theme) -> Expanded {
    let html = parts
        .iter()
        .filter_map(|part| match part {
            Part::Html(html) => Some(html.as_str()),
            _ => None,
        })
        .collect();
    Expanded {
        html,
        ..Expanded::default()
    }
}

pub fn arena(_demo: &Demo, _path: &str, _theme: &Theme) -> Result<String, Problem> {
    Ok(String::new())
}

pub fn poster(_demo: &Demo, _path: &str, _theme: &Theme) -> Result<String, Problem> {
    Ok(String::new())
}

pub fn standalone(_demo: &Demo, _theme: &Theme) -> Result<String, Problem> {
    Ok(String::new())
}

pub fn controls(_demo: &Demo) -> Vec<(Vec<String>, String)> {
    Vec::new()
}

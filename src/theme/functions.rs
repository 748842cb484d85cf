//! The functions that templates can call: `t`, `url` and `asset`.

use std::collections::BTreeMap;
use std::sync::Arc;

use minijinja::value::{Kwargs, Value};
use minijinja::{Environment, Error, ErrorKind, State};

use super::assets::Assets;
use super::edition::Edition;
use super::strings::{Strings, fill};
use crate::diagnostic::nearest;
use crate::url::{self, NOT_FOUND};

pub fn add(
    environment: &mut Environment,
    strings: &Arc<Strings>,
    assets: &Assets,
    links: &Arc<Links>,
) {
    let (strings, links) = (Arc::clone(strings), Arc::clone(links));
    let translate = move |key: &str, values: Kwargs| {
        let text = strings.get(key);
        let text = text.ok_or_else(|| unknown("string", key, strings.keys()))?;
        let value = |name: &str| values.peek::<Value>(name).ok().map(|v| v.to_string());
        Ok::<_, Error>(fill(text, value))
    };
    environment.add_function("t", translate);

    let link_here = move |state: &State, to: &str| {
        let from = state.lookup("output_path").unwrap_or_default();
        let to = to.trim_start_matches('/');
        links.within(from.as_str().unwrap_or_default(), to)
    };
    environment.add_function("url", link_here.clone());

    let paths = assets.of_templates();
    let paths: BTreeMap<_, _> = paths.map(|(a, b)| (a.to_owned(), b.to_owned())).collect();
    let asset = move |state: &State, name: &str| match paths.get(name) {
        Some(path) => Ok(link_here(state, path)),
        None => Err(unknown("asset", name, paths.keys().map(String::as_str))),
    };
    environment.add_function("asset", asset);
}

/// Gives the URL of one file from another.
#[derive(Hash)]
pub struct Links {
    /// Where the whole site lies on its host.
    pub base_path: String,
    pub edition: Edition,
}

impl Links {
    /// Both are output paths of the edition.
    pub fn within(&self, from: &str, to: &str) -> String {
        self.across(from, &self.edition.locate(to))
    }

    /// `to` starts from the root of the whole site.
    /// The 404 page is served at any depth, so it alone links from the root of the host.
    pub fn across(&self, from: &str, to: &str) -> String {
        if from == NOT_FOUND {
            url::absolute(&self.base_path, to)
        } else {
            self.edition.link_across(from, to)
        }
    }
}

fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let guess = nearest(name, known).map(|near| format!("; did you mean `{near}`?"));
    let detail = format!("there is no {kind} `{name}`{}", guess.unwrap_or_default());
    Error::new(ErrorKind::InvalidOperation, detail)
}

//! The optional demo.toml, which says for a demo what a library demo declares in code.

use std::path::Path;

use serde::Deserialize;
use toml::de::DeTable;

use crate::demo::folder::Tree;
use crate::diagnostic::{Place, Problem, nearest};
use crate::source::Source;
use crate::url;

pub const FILE: &str = "demo.toml";

const KEYS: [&str; 6] = ["title", "description", "size", "poster", "exit_key", "help"];

/// In CSS pixels.
const MAX_SIDE: u32 = 16_384;

/// The `KeyboardEvent.code` of the keys that can pause, besides letters and digits.
const NAMED_KEYS: [&str; 12] = [
    "Escape",
    "Backspace",
    "Backquote",
    "Backslash",
    "Delete",
    "End",
    "Enter",
    "Home",
    "Insert",
    "Minus",
    "Pause",
    "Space",
];

#[derive(Debug, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub title: Option<String>,
    pub description: String,
    /// Width and height.
    pub size: Option<[u32; 2]>,
    /// A path within the demo's folder.
    pub poster: Option<String>,
    /// A `KeyboardEvent.code`.
    pub exit_key: String,
    pub help: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            title: None,
            description: String::new(),
            size: None,
            poster: None,
            exit_key: NAMED_KEYS[0].to_owned(),
            help: String::new(),
        }
    }
}

impl Settings {
    /// Reads the settings of the demo whose files are `tree`. A bad value goes to `problems` and
    /// is left out, so that one run reports them all.
    pub fn read(
        home: &str,
        folder: &Path,
        tree: &Tree,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let Some(bytes) = tree.get(FILE) else {
            return Ok(Self::default());
        };
        let source = Source::decode(format!("{home}/{FILE}"), &folder.join(FILE), bytes.to_vec())?;
        let invalid = |error: toml::de::Error| {
            Problem::error(format!("cannot read this setting: {}", error.message()))
                .at(Place::new(&source, error.span().unwrap_or_default()))
                .hint("settings look like `title = \"Pong\"` and `size = [640, 480]`")
        };
        let table = DeTable::parse(&source.text).map_err(invalid)?.into_inner();
        for key in table
            .keys()
            .filter(|key| !KEYS.contains(&key.get_ref().as_ref()))
        {
            let problem = Problem::warning(format!("unknown setting `{key}` has no effect"))
                .at(Place::new(&source, key.span()))
                .hint(format!("the settings are {}", KEYS.join(", ")));
            problems.push(problem.suggest(key.get_ref(), KEYS));
        }
        let mut settings: Self = toml::from_str(&source.text).map_err(invalid)?;
        let mut refuse = |key: &str, problem: Problem| {
            let span = table.get(key).map(toml::Spanned::span).unwrap_or_default();
            problems.push(problem.at(Place::new(&source, span)));
        };

        if settings.size.take_if(|size| !is_sound_size(size)).is_some() {
            let hint = format!("give a width and a height from 1 to {MAX_SIDE}");
            refuse(
                "size",
                Problem::error("this size is out of range").hint(hint),
            );
        }
        if let Some(written) = settings.poster.take() {
            let path = url::join(FILE, &url::compose(written.trim()).replace('\\', "/"));
            settings.poster = path.filter(|path| tree.contains_key(path));
            if settings.poster.is_none() {
                let problem = Problem::error(format!("the demo has no file `{written}`"))
                    .hint("the poster is an image in the demo's folder");
                refuse(
                    "poster",
                    problem.suggest(&written, tree.keys().map(String::as_str)),
                );
            }
        }
        match key_code(&settings.exit_key) {
            Some(code) => settings.exit_key = code,
            None => {
                let hint = match nearest(&settings.exit_key, NAMED_KEYS) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!(
                        "name a letter, a digit, or one of {}",
                        NAMED_KEYS.join(", ")
                    ),
                };
                let message = format!("`{}` cannot be the exit key", settings.exit_key);
                refuse("exit_key", Problem::error(message).hint(hint));
            }
        }
        Ok(settings)
    }
}

pub fn is_sound_size(size: &[u32; 2]) -> bool {
    size.iter().all(|side| (1..=MAX_SIDE).contains(side))
}

/// The code of a key that is named by its code or as it is printed, in any letter case.
fn key_code(name: &str) -> Option<String> {
    let name = name.trim().to_ascii_uppercase();
    match name
        .trim_start_matches("KEY")
        .trim_start_matches("DIGIT")
        .as_bytes()
    {
        [letter @ b'A'..=b'Z'] => Some(format!("Key{}", char::from(*letter))),
        [digit @ b'0'..=b'9'] => Some(format!("Digit{}", char::from(*digit))),
        b"ESC" => Some("Escape".to_owned()),
        _ => NAMED_KEYS
            .into_iter()
            .find(|code| code.eq_ignore_ascii_case(&name))
            .map(str::to_owned),
    }
}

//! Reads an edition's `demos.toml`, which translates the words of the demos.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::config::unreadable;
use crate::demo::{Demo, DemoWords, Demos};
use crate::diagnostic::{Problem, Problems, nearest};
use crate::source::Files;
use crate::text::{Place, Source};

/// The file's name within an edition's folder.
pub const FILE: &str = "demos.toml";

/// Every embed carries its demo's words, and tries them on each text that it draws.
const MAX_WORDS: usize = 500;

const HINT: &str =
    "each line is like `\"Game over\" = \"Spiel vorbei\"`, under its demo's name such as `[pong]`";

type SpannedKey<'a> = Spanned<DeString<'a>>;

/// The demos as an edition shows them. Lines above the first table hold for every demo.
pub fn translate(demos: &Demos, file: &Path, files: &Files, problems: &mut Problems) -> Demos {
    let source = problems.take(files.read(file));
    let words = source.map(|source| read(&source, demos, problems));
    demos.translated(&words.unwrap_or_default())
}

fn read(
    source: &Arc<Source>,
    demos: &Demos,
    problems: &mut Problems,
) -> BTreeMap<String, Arc<DemoWords>> {
    let parsed = DeTable::parse(&source.text).map_err(|error| unreadable(source, &error, HINT));
    let Some(table) = problems.take(parsed) else {
        return BTreeMap::new();
    };
    let at = |key: &SpannedKey| Place::new(source, key.span());
    let mut common = BTreeMap::new();
    let mut own = BTreeMap::<&str, BTreeMap<String, String>>::new();
    for (key, value) in table.get_ref() {
        let name: &str = key.get_ref();
        let Some(lines) = value.get_ref().as_table() else {
            common.extend(problems.take(pair(key, value.get_ref()).map_err(|it| it.at(at(key)))));
            continue;
        };
        let Some(demo) = demos.get(name) else {
            let problem = Problem::warning(format!("there is no demo `{name}` to translate"))
                .hint("a table has the name of a folder in demos/; put a text that has a dot in quotes")
                .suggest(name, demos.names());
            problems.extend((!demos.is_broken(name)).then(|| problem.at(at(key))));
            continue;
        };
        if lines.len() > MAX_WORDS {
            problems.push(too_many(name).at(at(key)));
            continue;
        }
        let words = own.entry(name).or_default();
        for (key, value) in lines {
            words.extend(problems.take(pair(key, value.get_ref()).map_err(|it| it.at(at(key)))));
        }
        for key in lines.keys() {
            problems.extend(misspelt(demo, key.get_ref(), words).map(|it| it.at(at(key))));
        }
    }
    let mut all = BTreeMap::new();
    for name in demos.names() {
        let mut words = common.clone();
        words.extend(own.remove(name).unwrap_or_default());
        // As in gettext, an empty translation is one that is still to be written.
        words.retain(|_, translation| !translation.is_empty());
        if words.len() > MAX_WORDS {
            problems.push(too_many(name).in_file(&source.name));
        } else if !words.is_empty() {
            all.insert(name.to_owned(), Arc::new(DemoWords::new(words)));
        }
    }
    all
}

/// One line's original and translation.
fn pair(key: &SpannedKey, value: &DeValue) -> Result<(String, String), Problem> {
    let original: &str = key.get_ref();
    let Some(translation) = value.as_str() else {
        let message = format!("the translation of `{original}` is not text");
        return Err(Problem::error(message).hint(HINT));
    };
    let known = DemoWords::placeholders(original);
    let marks: usize = known.iter().map(|name| name.len() + "{}".len()).sum();
    if marks == original.len() {
        let problem = Problem::error(format!("`{original}` has no words to translate"));
        return Err(problem.hint("write the demo's text as it shows it, such as `\"Score: {n}\"`"));
    }
    let mut used = DemoWords::placeholders(translation).into_iter();
    match used.find(|name| !known.contains(name)) {
        Some(name) => Err(Problem::error(format!("`{original}` has no `{{{name}}}`"))
            .hint("a translation can use only the placeholders of its original")
            .suggest(name, known)),
        None => Ok((original.to_owned(), translation.to_owned())),
    }
}

/// What a demo draws is unknown until it runs. So an original is doubted only if the demo's source
/// lacks it, and it is near a declared text that has no translation.
fn misspelt(demo: &Demo, original: &str, words: &BTreeMap<String, String>) -> Option<Problem> {
    let declaration = &demo.declaration;
    let sentences = [
        &declaration.title,
        &declaration.description,
        &declaration.help,
    ];
    let params = declaration.params.iter();
    let declared = (sentences.into_iter())
        .chain(declaration.controls.iter().map(|control| &control.label))
        .chain(declaration.pads.iter().map(|pad| &pad.label))
        .chain(params.flat_map(|param| param.choices.iter().chain([&param.label, &param.unit])))
        .chain(declaration.values.iter().map(|value| &value.label));
    let declared = Vec::from_iter(declared.map(String::as_str));
    let quoted = format!("\"{original}\"");
    if declared.contains(&original)
        || !DemoWords::placeholders(original).is_empty()
        || demo.sources.iter().any(|file| file.text.contains(&quoted))
    {
        return None;
    }
    let untranslated = declared.into_iter();
    let near = nearest(
        original,
        untranslated.filter(|text| !words.contains_key(*text)),
    )?;
    let message = format!("the demo `{}` does not say `{original}`", demo.name);
    Some(Problem::warning(message).hint(format!("did you mean `{near}`?")))
}

fn too_many(demo: &str) -> Problem {
    Problem::error(format!(
        "the demo `{demo}` passes the limit of {MAX_WORDS} translated texts"
    ))
    .hint("one line with a placeholder, such as `\"Level {n}\"`, can stand for many")
}

//! Runs a book's preprocessors, before any of its chapters is read as a page.

mod book;
mod command;

use std::sync::Arc;
use std::time::Duration;

use super::SiteLayout;
use crate::content::{self, Dialect};
use crate::diagnostic::{Problem, Problems};
use crate::mdbook::preprocessors::{self, INDEX, LINKS};
use crate::mdbook::protocol::{self, BookChapter};
use crate::mdbook::{self, BookSettings, ProcessedBook, summary};
use crate::source::Files;
use crate::text::Source;
use book::WrittenBook;
use command::PreprocessorRun;

/// Leaves what the preprocessors make of the book in its settings. They are run only if there is a
/// `time_limit` for them, and otherwise each is named.
pub fn apply(
    layout: &mut SiteLayout,
    files: &Files,
    time_limit: Option<Duration>,
    problems: &mut Problems,
) {
    let Some(settings) = &layout.book else {
        return;
    };
    let mut commands = settings.preprocessors.iter().filter(|it| it.is_command());
    let Some(time_limit) = time_limit else {
        return problems.extend(commands.map(|it| {
            Problem::warning(format!("the preprocessor `{}` is not run", it.name))
                .at(it.place.clone())
                .hint(format!(
                    "if you trust this book, `--preprocessors` runs `{}`; until then, what it would replace is shown as written",
                    it.command
                ))
        }));
    };
    if commands.next().is_some() {
        let processed = run_all(layout, settings, files, time_limit, problems);
        let processed = problems.take(processed).flatten();
        if let Some(settings) = &mut layout.book {
            Arc::make_mut(settings).processed = processed.map(Arc::new);
        }
    }
}

fn run_all(
    layout: &SiteLayout,
    settings: &BookSettings,
    files: &Files,
    time_limit: Duration,
    problems: &mut Problems,
) -> Result<Option<ProcessedBook>, Problem> {
    let mut order = preprocessors::order(&settings.preprocessors, problems)?;
    let command = |name: &str| {
        let mut all = settings.preprocessors.iter();
        all.find(|it| it.name == name && it.is_command())
    };
    // Includes that no command waits for are left to the pages, which know the places of their lines.
    let last = order.iter().rposition(|name| command(name).is_some());
    order.truncate(last.map_or(0, |at| at + 1));

    // What is wrong with the summary is reported when the chapters are read.
    let folder = layout.content_folder();
    let Ok(summary) = files.read(&folder.join(mdbook::SUMMARY)) else {
        return Ok(None);
    };
    let written = WrittenBook {
        files,
        folder: &folder,
        summary: &summary,
        items: &summary::parse(&summary, &mut Problems::default()),
    };
    let (mut book, mut has_run) = (written.nested(), false);
    for name in order {
        if let Some(preprocessor) = command(name) {
            let run = PreprocessorRun {
                preprocessor,
                root: &layout.root,
                settings,
                time_limit,
            };
            if let Some(processed) = run.process(&book, problems)? {
                (book, has_run) = (processed, true);
                book::check_paths(&mut book, |fault| run.error(fault))?;
            }
        } else if name == INDEX {
            protocol::each_chapter(&mut book, &mut rename_readme);
        } else if name == LINKS {
            protocol::each_chapter(&mut book, &mut |chapter| {
                let path = chapter.source_path.as_ref().or(chapter.path.as_ref());
                let file = path.and_then(|path| written.source(path));
                let file: &Arc<Source> = file.as_ref().unwrap_or(&summary);
                let dialect = Dialect::of(Some(&settings.book));
                chapter.content =
                    content::paste_includes(file, &chapter.content, files, dialect, problems);
            });
        }
    }
    Ok(has_run.then(|| written.flatten(book)))
}

fn rename_readme(chapter: &mut BookChapter) {
    if let Some(path) = &mut chapter.path
        && let Some(folder) = mdbook::chapter_output(path).strip_suffix("index.html")
        && (folder.is_empty() || folder.ends_with('/'))
    {
        *path = format!("{folder}index.md");
    }
}

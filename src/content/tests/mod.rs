//! Pages rendered in memory. site-tests/cli covers what an author sees from the binary.

mod book;
mod changes;
mod figures;
mod html;
mod pages;
mod properties;
mod reader;
mod widgets;

use std::fs;
use std::path::Path;

use super::*;
use crate::config::Book;
use crate::source::Files;
use crate::stage::Stages;

/// A site in a temporary folder, whose links gain a prefix to show that they were rewritten.
struct TestSite {
    _folder: tempfile::TempDir,
    files: Files,
    book: Option<Book>,
    stages: Option<Arc<Stages>>,
}

impl Context for TestSite {
    fn link(&self, destination: &str) -> String {
        format!("../{destination}")
    }

    fn is_published(&self, destination: &str) -> bool {
        !destination.contains("gone")
    }

    fn files(&self) -> &Files {
        &self.files
    }

    fn source_url(&self, source: &Source, line: usize) -> Option<String> {
        source
            .name
            .starts_with("demos/")
            .then(|| format!("{}#L{line}", source.name))
    }

    fn declared_names(&self, demo: &str) -> Option<Vec<String>> {
        (demo == "ball").then(|| vec!["height".to_owned()])
    }

    fn stages(&self) -> Option<&dyn StageLookup> {
        Some(self)
    }

    fn dialect(&self) -> Dialect<'_> {
        Dialect::of(self.book.as_ref())
    }
}

impl StageLookup for TestSite {
    fn of_demo(&self, _: &str) -> Result<Option<Arc<Stages>>, Problem> {
        Ok(self.stages.clone())
    }

    fn of_file(&self, file: &Path) -> Vec<(Arc<Stages>, String)> {
        let stages = self.stages.iter();
        stages
            .filter_map(|stages| Some((Arc::clone(stages), stages.path_of(file)?)))
            .collect()
    }

    fn is_incomplete(&self) -> bool {
        false
    }

    fn line_url(&self, _: &Stages, index: usize, path: &str, line: usize) -> Option<String> {
        Some(format!("{index}/{path}#L{line}"))
    }

    fn file_url(&self, _: &Stages, index: usize, path: &str) -> Option<String> {
        Some(format!("{index}/{path}"))
    }

    fn shown_before(&self, _: &str, _: usize) -> Option<&coverage::StageCoverage> {
        None
    }
}

impl TestSite {
    /// A site whose demo `game` has the stages that `make` gives for the site's folder.
    fn staged(make: impl FnOnce(&Path) -> Result<Stages, Problems>) -> Self {
        let site = Self::new(&[]);
        let stages = Some(Arc::new(make(site.files.root()).unwrap()));
        Self { stages, ..site }
    }

    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self {
            files: Files::new(folder.path(), &[]),
            _folder: folder,
            book: None,
            stages: None,
        }
    }

    /// A book with mdBook's default settings.
    fn book(files: &[(&str, &str)]) -> Self {
        Self {
            book: Some(Book::default()),
            ..Self::new(files)
        }
    }

    fn render(&self, text: &str) -> Document {
        let source = Source::new("page.md", text);
        let meta = front::read(&source);
        let mut document = render(&source, &meta, self);
        document.problems.extend(meta.problems);
        document
    }

    /// The HTML of a page that has no problems, with demos and live parts in brackets.
    #[track_caller]
    fn html(&self, text: &str) -> String {
        let document = self.render(text);
        assert_eq!(*document.problems, []);
        let show = |part| match part {
            Part::Html(html) => html.replace(">\n", ">"),
            Part::Demo(demo) => format!("[demo {}]", demo.name.text),
            Part::Exercise(exercise) => format!("[exercise {}]", exercise.stage.text),
            Part::Editable(listing) => format!("[edit {}]", listing.id.text),
            Part::Gallery(gallery) => format!("[gallery of {}]", gallery.names.len()),
            Part::Param(live) => format!("[param {} {}]", live.id.text, live.name.text),
            Part::Value(live) => format!("[value {} {}]", live.id.text, live.name.text),
            Part::Widget(widget, _) => format!("[{}]", widget.text().unwrap_or("plot")),
        };
        document.parts.into_iter().map(show).collect()
    }

    /// The page's only problem, as `file:line:column message`.
    #[track_caller]
    fn problem(&self, text: &str) -> String {
        let problems = self.render(text).problems;
        assert_eq!(problems.len(), 1, "{problems:?}");
        format!(
            "{} {}",
            problems[0].place.as_ref().unwrap(),
            problems[0].message
        )
    }

    /// The text of the page's first listing.
    #[track_caller]
    fn code(&self, text: &str) -> String {
        let document = self.render(text);
        assert_eq!(*document.problems, []);
        let Part::Html(html) = &document.parts[0] else {
            panic!("no HTML")
        };
        let code = html
            .split_once("<code>")
            .unwrap()
            .1
            .split_once("</code>")
            .unwrap()
            .0;
        code.split('<')
            .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))
            .collect()
    }
}

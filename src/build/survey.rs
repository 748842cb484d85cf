//! Reads a site only as far as `playdoc test` needs: its settings, and the exercises in its pages.
//! No demo is compiled for that.

use rayon::prelude::*;

use super::outline::{Metas, Outline, Page};
use super::{SiteLayout, discover};
use crate::config::Config;
use crate::content::{self, Dialect, Part};
use crate::demo::testing::ExerciseUse;
use crate::diagnostic::Problems;
use crate::mdbook;
use crate::source::Files;
use crate::text::Source;

pub struct Survey {
    layout: SiteLayout,
    config: Config,
    pub files: Files,
}

impl Survey {
    pub fn open(layout: SiteLayout, problems: &mut Problems) -> Self {
        let book = layout.book.as_ref();
        let checkout = book.and_then(|_| mdbook::repository(&layout.root));
        let mut config = Config::load(&layout.root, checkout.as_slice(), problems);
        if let Some(settings) = book {
            settings.apply(&mut config);
        }
        Self {
            files: Files::excluding(&layout.root, &config.allow, &config.exclude)
                .with_translations(layout.translations(&config)),
            layout,
            config,
        }
    }

    /// A page that cannot be read is a problem, since it may hold an exercise. What else is wrong
    /// with the pages is left for `check` to report.
    pub fn exercises(&self, drafts: bool, problems: &mut Problems) -> Vec<ExerciseUse> {
        let Self { layout, files, .. } = self;
        let mut found = Problems::default();
        let entries = discover::discover(layout, files, &mut found).entries;
        let outline = Outline::read(
            layout,
            files,
            entries,
            drafts,
            &mut Metas::new(),
            &mut found,
        );
        let Some(outline) = problems.take(outline) else {
            return Vec::new();
        };
        if !outline.unreadable.is_empty() {
            problems.extend(found);
        }
        let pages = outline.pages.par_iter();
        pages
            .flat_map_iter(|page| self.exercises_in(page))
            .collect()
    }

    fn exercises_in(&self, page: &Page) -> Vec<ExerciseUse> {
        let source = Source::read(&page.name, &page.entry.file).ok();
        // An exercise may come with included Markdown, so every page that has a directive is read.
        let Some(source) = source.filter(|source| source.text.contains("{{")) else {
            return Vec::new();
        };
        let Self { config, files, .. } = self;
        let context = SurveyContext { config, files };
        let parts = content::render(&source, &self.layout.front(&source), &context).parts;
        let exercises = parts.into_iter().filter_map(|part| match part {
            Part::Exercise(exercise) => Some(ExerciseUse {
                demo: exercise.demo.name.text.clone(),
                stage: exercise.stage.text.clone(),
                place: exercise.place.clone(),
            }),
            _ => None,
        });
        exercises.collect()
    }
}

/// Renders pages for their directives alone. The HTML is thrown away, so its links may lead anywhere.
pub(super) struct SurveyContext<'a> {
    pub config: &'a Config,
    pub files: &'a Files,
}

impl content::Context for SurveyContext<'_> {
    fn link(&self, destination: &str) -> String {
        destination.to_owned()
    }

    fn is_published(&self, _: &str) -> bool {
        true
    }

    fn files(&self) -> &Files {
        self.files
    }

    fn source_url(&self, _: &Source, _: usize) -> Option<String> {
        None
    }

    fn dialect(&self) -> Dialect<'_> {
        Dialect::of(self.config.book.as_ref())
    }
}

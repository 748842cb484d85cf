//! The template engine, loaded with the default theme's templates and those that the site lays over them.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, Value, context};

use super::assets::{FOLDER, Folder, embedded, extension};
use super::fuel;
use crate::diagnostic::{Problem, Problems};
use crate::html::escape;
use crate::text::{Place, Source};

/// Before a name, this means the default theme's template even if the site has replaced it.
const DEFAULT: &str = "default/";

type Sources = BTreeMap<String, Arc<Source>>;

pub struct Templates {
    pub environment: Environment<'static>,
    sources: Arc<Sources>,
    /// The first limit that a template passed. It is locked while one has more than the usual fuel.
    overrun: Mutex<Option<Problem>>,
}

impl Templates {
    pub fn load(folder: &Folder, problems: &mut Problems) -> Self {
        let sources = Arc::new(read_all(folder, problems));
        let templates = Self {
            environment: environment(Arc::clone(&sources)),
            sources,
            overrun: Mutex::default(),
        };
        // The author's templates are compiled now, so that a fault is reported once, not by each page.
        for (name, source) in templates.sources.iter() {
            if !name.starts_with(DEFAULT) && folder.is_own(&source.name) {
                let error = templates.environment.get_template(name).err();
                problems.extend(error.map(|error| templates.problem(&error)));
            }
        }
        templates
    }

    /// The same templates, to be given another variable and other functions.
    pub fn fork(&self) -> Self {
        Self {
            environment: self.environment.clone(),
            sources: Arc::clone(&self.sources),
            overrun: Mutex::default(),
        }
    }

    /// Renders a template for the file at `output_path`, from which `url()` and `asset()` link.
    pub fn render(&self, name: &str, output_path: &str, context: Value) -> Result<String, Problem> {
        let context = context! { output_path, ..context };
        let usual = self.environment.get_template(name);
        match usual.and_then(|template| template.render(context.clone())) {
            Err(error) if is_out_of_fuel(&error) => {}
            usual => return usual.map_err(|error| self.problem(&error)),
        }
        // An overrun fails the build, so the other pages are not given the time to repeat it.
        let mut overrun = self.overrun.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(problem) = &*overrun {
            return Err(problem.clone());
        }
        let mut environment = self.environment.clone();
        environment.set_fuel(Some(fuel::LIMIT));
        let mut printed = fuel::Printed::default();
        let template = environment.get_template(name);
        let problem = match template.and_then(|it| it.render_captured_to(context, &mut printed)) {
            Ok(_) => return Ok(String::from_utf8_lossy(&printed.0).into_owned()),
            Err(error) if innermost(&error).kind() == ErrorKind::WriteFailure => {
                Problem::error(format!(
                    "`{output_path}` passes the limit of {} MiB from one template",
                    fuel::OUTPUT_BYTES >> 20
                ))
                .in_file(format!("{FOLDER}{name}"))
                .hint("look for a loop that repeats a long text")
            }
            Err(error) if is_out_of_fuel(&error) => self.problem(&error),
            Err(error) => return Err(self.problem(&error)),
        };
        Err(overrun.insert(problem).clone())
    }

    fn problem(&self, error: &Error) -> Problem {
        let error = innermost(error);
        let message = match error.detail() {
            _ if is_out_of_fuel(error) => format!(
                "this template passes the limit of {} million steps, where four printed bytes count as one",
                fuel::LIMIT / 1_000_000
            ),
            Some(detail) => format!("{} in a template: {detail}", error.kind()),
            None => format!("{} in a template", error.kind()),
        };
        let is_circular = message.contains("cycle") || message.contains("recursion");
        let problem = Problem::error(message).hint(match error.kind() {
            ErrorKind::OutOfFuel => "look for a runaway loop, or one that repeats a long text",
            ErrorKind::SyntaxError => "templates are written in MiniJinja's syntax",
            _ if is_circular => "the template that this one replaces is `default/NAME.html`",
            _ => "the manual's page on theming lists the templates, variables and functions",
        });
        let Some(source) = error.name().and_then(|name| self.sources.get(name)) else {
            return problem.in_file(FOLDER);
        };
        problem.at(match error.range() {
            Some(range) => Place::new(source, range),
            None => Place::line(source, error.line().unwrap_or(1)),
        })
    }
}

impl Hash for Templates {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for (name, source) in self.sources.iter() {
            (name, &source.text).hash(state);
        }
    }
}

fn environment(sources: Arc<Sources>) -> Environment<'static> {
    let mut environment = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    let syntax = syntax.trim_blocks(true).lstrip_blocks(true).build();
    environment.set_syntax(syntax.unwrap_or_default());
    environment.set_fuel(Some(fuel::USUAL));
    fuel::guard_filters(&mut environment);
    environment.set_auto_reload(false);
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    // The default formatter would also escape every `/` of every URL, and print "none".
    environment.set_formatter(|output, state, value| {
        fuel::prepay(state, value)?;
        match value.as_str() {
            Some(text) if !value.is_safe() && matches!(state.auto_escape(), AutoEscape::Html) => {
                Ok(output.write_str(&escape(text))?)
            }
            _ if value.is_none() => Ok(()),
            _ => minijinja::escape_formatter(output, state, value),
        }
    });
    environment.set_loader(move |name| Ok(sources.get(name).map(|file| file.text.clone())));
    environment
}

fn read_all(folder: &Folder, problems: &mut Problems) -> Sources {
    let is_template = |name: &str| matches!(extension(name), "html" | "xml" | "jinja");
    let mut sources = Sources::new();
    for (name, bytes) in embedded().filter(|(name, _)| is_template(name)) {
        let name = format!("{DEFAULT}{name}");
        let source = Source::new(&name, String::from_utf8_lossy(bytes));
        sources.insert(name, source);
    }
    for name in folder.names().filter(|name| is_template(name)) {
        match folder.text(name) {
            Ok(source) => drop(sources.insert(name[FOLDER.len()..].to_owned(), source)),
            Err(problem) => problems.push(problem),
        }
    }
    sources
}

/// In a chain of includes, the innermost fault is the one to mend.
fn innermost(mut error: &Error) -> &Error {
    while let Some(inner) = std::error::Error::source(error).and_then(|e| e.downcast_ref()) {
        error = inner;
    }
    error
}

fn is_out_of_fuel(error: &Error) -> bool {
    innermost(error).kind() == ErrorKind::OutOfFuel
}

//! The commands. `build`, `check` and `serve` are one pipeline with different last steps.

mod arguments;
mod pdf;
mod posters;
mod test;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{CommandFactory, Parser};

use crate::build::{BuildOptions, Builder, Purpose, SiteLayout};
use crate::diagnostic::{Problem, Problems};
use crate::scaffold::DemoLanguage;
use crate::{highlight, output, scaffold, serve, terminal};
use arguments::{Arguments, Command, New, SiteArguments};

pub fn run() -> ExitCode {
    if let Some(code) = crate::diagram::work_if_asked() {
        return code;
    }
    match dispatch(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problems) => {
            terminal::report(&problems);
            ExitCode::FAILURE
        }
    }
}

fn dispatch(command: Command) -> Result<(), Problems> {
    match command {
        Command::Build {
            site,
            out,
            base_url,
        } => build(&site, out, base_url)?,
        Command::Check { site } => check(&site)?,
        Command::Serve {
            site,
            port,
            host,
            open,
            poll,
        } => serve::serve(
            builder(&site, Purpose::Preview, None)?,
            &serve::ServeOptions {
                address: (host, port).into(),
                open,
                poll,
            },
        )?,
        Command::Test(arguments) => test::test(&arguments)?,
        Command::Posters(arguments) => posters::posters(&arguments)?,
        Command::Init { dir, js } => {
            let starter = if js {
                DemoLanguage::Sketch
            } else {
                DemoLanguage::Crate
            };
            terminal::print(&scaffold::new_site(&dir, starter)?);
        }
        Command::Pdf(arguments) => pdf::pdf(&arguments)?,
        Command::New(new) => {
            let SiteLayout {
                root: site, book, ..
            } = SiteLayout::find(None)?;
            terminal::print(&match new {
                New::Page { .. } if book.is_some() => {
                    return Err(Problem::error(
                        "this site is an mdBook book, whose pages are its chapters",
                    )
                    .hint("create the chapter's file, and add a link to it in SUMMARY.md")
                    .into());
                }
                New::Page { path } => scaffold::new_page(&site, &path)?,
                New::Demo {
                    name,
                    stages,
                    js,
                    rust,
                } => {
                    let starter = (js.then_some(DemoLanguage::Sketch))
                        .or(rust.then_some(DemoLanguage::Crate));
                    scaffold::add_demo(&site, &name, starter, stages)?
                }
            });
        }
        Command::Syntaxes { licenses: false } => terminal::print(&highlight::catalog()),
        Command::Syntaxes { licenses: true } => terminal::print(&highlight::credits()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "playdoc", &mut script);
            terminal::print(String::from_utf8_lossy(&script).trim_end());
        }
    }
    Ok(())
}

fn options(site: &SiteArguments, purpose: Purpose, base_url: Option<String>) -> BuildOptions {
    let time_limit = Duration::from_secs(site.preprocessor_timeout);
    BuildOptions {
        purpose,
        drafts: site.drafts,
        lenient: site.lenient,
        preprocessors: site.preprocessors.then_some(time_limit),
        pdf: false,
        base_url,
    }
}

fn builder(
    site: &SiteArguments,
    purpose: Purpose,
    base_url: Option<String>,
) -> Result<Builder, Problem> {
    let layout = SiteLayout::find(site.dir.as_deref())?;
    Builder::new(layout, options(site, purpose, base_url))
}

fn build(
    site: &SiteArguments,
    out: Option<PathBuf>,
    base_url: Option<String>,
) -> Result<(), Problems> {
    let started = Instant::now();
    let layout = SiteLayout::find(site.dir.as_deref())?;
    let out = out.unwrap_or_else(|| layout.default_output());
    // Asked before anything is written, and again once the build knows all that it read.
    output::destination(&out, &layout.root, &layout.protected(layout.inputs(), &out))?;
    let mut builder = builder(site, Purpose::Publish, base_url)?;
    let outcome = builder.build();
    builder.save();
    let Some(built) = outcome.built else {
        return Err(outcome.problems);
    };
    terminal::report(&outcome.problems);
    let folder = output::destination(&out, &layout.root, &layout.protected(outcome.inputs, &out))?;

    let waiting = || terminal::print("Waiting for another build to finish publishing");
    let mut problems = Problems::default();
    let Some(published) = output::publish(&built.output, &folder, waiting, &mut problems) else {
        return Err(problems);
    };
    terminal::report(&problems);
    terminal::print(&terminal::headline("Built", &built, started.elapsed()));
    terminal::print_demo_sizes(&built);
    let written = terminal::count(published.written, "file");
    terminal::print(&format!(
        "Published to {} ({written} written, {} removed)",
        shown(&out).display(),
        published.removed
    ));
    Ok(())
}

fn check(site: &SiteArguments) -> Result<(), Problems> {
    let started = Instant::now();
    let mut builder = builder(site, Purpose::Check, None)?;
    let outcome = builder.build();
    builder.save();
    let Some(built) = outcome.built else {
        return Err(outcome.problems);
    };
    terminal::report(&outcome.problems);
    terminal::print(&terminal::headline("Checked", &built, started.elapsed()));
    Ok(())
}

/// A path from the current folder, if it lies within it.
fn shown(path: &Path) -> &Path {
    let within = std::env::current_dir()
        .ok()
        .and_then(|current| path.strip_prefix(current).ok());
    within
        .filter(|path| !path.as_os_str().is_empty())
        .unwrap_or(path)
}

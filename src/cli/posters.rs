//! The `posters` command.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::arguments::PostersArguments;
use crate::build::{BuildOptions, Builder, Purpose, SiteLayout};
use crate::diagnostic::Problems;
use crate::posters::{self, Photographer};
use crate::{browser, serve, terminal};

pub fn posters(arguments: &PostersArguments) -> Result<(), Problems> {
    let started = Instant::now();
    // The pages are not looked at, so a broken link in one is no reason to stop.
    let options = BuildOptions {
        purpose: Purpose::Preview,
        drafts: false,
        lenient: true,
        preprocessors: None,
        pdf: false,
        base_url: None,
    };
    let mut builder = Builder::new(SiteLayout::find(arguments.dir.as_deref())?, options)?;
    let outcome = builder.build();
    builder.save();
    let built = Arc::new(outcome.built.ok_or(outcome.problems)?);
    let chosen = posters::choose(&built.demos, &arguments.names)?;
    if chosen.is_empty() {
        terminal::print(
            "Found no framed demos or shaders. Every build draws the posters of library demos.",
        );
        return Ok(());
    }
    let photographer = Photographer {
        layout: builder.layout(),
        demos: &built.demos,
        program: &browser::find(arguments.browser.as_deref())?,
        address: &serve::host(Arc::clone(&built))?,
        time_limit: Duration::from_secs(arguments.timeout),
    };
    let demos = terminal::count(chosen.len(), "demo");
    terminal::print(&format!(
        "Playing {demos} in {}",
        photographer.program.display()
    ));
    let mut problems = Problems::default();
    let changed = photographer.draw(&chosen, &mut problems);
    let changed = problems.take(changed);
    problems.settle(false);
    let Some(changed) = changed.filter(|_| !problems.has_errors()) else {
        return Err(problems);
    };
    terminal::report(&problems);
    let time = terminal::time(started.elapsed());
    terminal::print(&match changed {
        0 => format!("Played {demos} in {time}; no file has changed"),
        _ => format!(
            "Played {demos} in {time}; {} to commit",
            terminal::count(changed, "file")
        ),
    });
    Ok(())
}

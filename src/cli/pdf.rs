//! The `pdf` command.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::arguments::{Paper, PdfArguments};
use super::{options, shown};
use crate::build::{BuildOptions, Builder, FOR_PDF, Purpose, SiteLayout};
use crate::config::Config;
use crate::diagnostic::{Problem, Problems};
use crate::pdf::PdfJob;
use crate::{browser, serve, terminal, url};

pub fn pdf(arguments: &PdfArguments) -> Result<(), Problems> {
    let started = Instant::now();
    let layout = SiteLayout::find(arguments.site.dir.as_deref())?;
    let edition = edition(&layout, arguments.edition.as_deref())?;
    let name = edition.map_or("print.pdf".to_owned(), |tag| format!("print-{tag}.pdf"));
    let out = (arguments.out.clone()).unwrap_or_else(|| layout.root.join(name));
    check_destination(&out)?;
    let program = browser::find(arguments.browser.as_deref())?;

    // A preview makes no bundles and no search index.
    let options = BuildOptions {
        pdf: true,
        ..options(
            &arguments.site,
            Purpose::Preview,
            arguments.base_url.clone(),
        )
    };
    let mut builder = Builder::new(layout, options)?;
    let outcome = builder.build();
    builder.save();
    let Some(built) = outcome.built else {
        return Err(outcome.problems);
    };
    terminal::report(&outcome.problems);
    let page = edition.map_or(FOR_PDF.to_owned(), |tag| format!("{tag}/{FOR_PDF}"));
    // It is made now, so that a fault in its template is reported here and not shown to the browser.
    if built.get(&page)?.is_none() {
        return Err(Problem::error("this edition has no pages to print").into());
    }

    terminal::print(&format!("Printing in {}", program.display()));
    let page = url::absolute(&built.base_path, &page);
    let job = PdfJob {
        address: &serve::host(Arc::new(built))?,
        page: page.trim_start_matches('/'),
        paper: match arguments.paper {
            Paper::A4 => "A4",
            Paper::A5 => "A5",
            Paper::B5 => "B5",
            Paper::Letter => "letter",
            Paper::Legal => "legal",
        },
        program: &program,
        work_folder: &builder.layout().work_folder(),
        time_limit: Duration::from_secs(arguments.timeout),
    };
    let mut problems = Problems::default();
    let pdf = job.print(&mut problems);
    terminal::report(&problems);
    let pdf = pdf?;
    fs::write(&out, &pdf.bytes).map_err(|error| cannot_write(&out, &error.to_string()))?;
    terminal::print(&format!(
        "Printed {} to {} ({:.1} MB) in {}",
        terminal::count(pdf.pages, "page"),
        shown(&out).display(),
        pdf.bytes.len() as f64 / 1e6,
        terminal::time(started.elapsed())
    ));
    if pdf.unlinked > 0 {
        terminal::print(&format!(
            "Left {} to demos and files as plain text; give the site's address with `base_url` or `--base-url`",
            terminal::count(pdf.unlinked, "link")
        ));
    }
    Ok(())
}

/// The folder of the edition that was asked for. The original has none.
fn edition<'a>(layout: &SiteLayout, asked: Option<&'a str>) -> Result<Option<&'a str>, Problem> {
    let Some(tag) = asked else {
        return Ok(None);
    };
    // The build reports what is wrong with the settings.
    let mut faults = Problems::default();
    let mut config = Config::load(&layout.root, &[], &mut faults);
    if let Some(book) = &layout.book {
        book.apply(&mut config);
    }
    if config.languages.contains_key(tag) || faults.has_errors() {
        return Ok(Some(tag));
    }
    if tag == config.language {
        return Ok(None);
    }
    let known = [&config.language]
        .into_iter()
        .chain(config.languages.keys());
    let known = Vec::from_iter(known.map(|tag| format!("`{tag}`"))).join(", ");
    Err(Problem::error(format!("this site has no edition `{tag}`")).hint(format!("it has {known}")))
}

/// Printing takes a while, so a file that cannot be written is refused first. Only a PDF is replaced.
fn check_destination(out: &Path) -> Result<(), Problem> {
    let folder = out.parent().filter(|folder| *folder != Path::new(""));
    if out.is_dir() {
        return Err(cannot_write(out, "it is a folder"));
    }
    if folder.is_some_and(|folder| !folder.is_dir()) {
        return Err(cannot_write(out, "its folder does not exist"));
    }
    let mut start = Vec::new();
    if out.is_file() {
        let read = File::open(out).and_then(|file| file.take(5).read_to_end(&mut start));
        read.map_err(|error| cannot_write(out, &error.to_string()))?;
    }
    match &start[..] {
        b"" | b"%PDF-" => Ok(()),
        _ => Err(cannot_write(out, "a file is there that is not a PDF")),
    }
}

fn cannot_write(out: &Path, reason: &str) -> Problem {
    Problem::error(format!("cannot write `{}`: {reason}", shown(out).display()))
        .hint("name another file with `--out FILE`")
}

//! Prints the page that holds the whole site, in a browser.
//!
//! It is printed twice. A browser cannot say on which page a chapter starts, so the numbers for the
//! contents are read from the first PDF.

mod pages;

use std::path::Path;
use std::time::Duration;

use serde_json::json;

use crate::browser::{Browser, BrowserError, Reach, Tab};
use crate::diagnostic::{Problem, Problems};

const SCRIPT: &str = include_str!("page.js");

/// What a page loads from other sites is waited for this long.
const LOAD_LIMIT: Duration = Duration::from_secs(30);

/// Prints one site, which is served at `address`.
pub struct PdfJob<'a> {
    pub address: &'a str,
    /// The URL of the page from that address.
    pub page: &'a str,
    /// The paper's size, as CSS names it.
    pub paper: &'a str,
    /// The browser's program.
    pub program: &'a Path,
    pub work_folder: &'a Path,
    pub time_limit: Duration,
}

pub struct Pdf {
    pub bytes: Vec<u8>,
    pub pages: usize,
    /// How many links are plain text, since the site has no address for them to lead to.
    pub unlinked: usize,
}

impl PdfJob<'_> {
    pub fn print(&self, problems: &mut Problems) -> Result<Pdf, Problem> {
        let mut browser = Browser::launch(self.program, self.work_folder)?;
        let tab = browser.tab(self.time_limit);
        let printed = tab.and_then(|mut tab| self.print_in(&mut tab, problems));
        printed.map_err(|error| match error {
            BrowserError::Hung => {
                let seconds = self.time_limit.as_secs();
                Problem::error(format!("the browser has not answered for {seconds} s"))
                    .hint("allow longer with `--timeout SECONDS`")
            }
            BrowserError::Failed(reason) => {
                Problem::error(format!("the browser cannot print the site: {reason}"))
            }
        })
    }

    fn print_in(&self, tab: &mut Tab, problems: &mut Problems) -> Result<Pdf, BrowserError> {
        let patience = LOAD_LIMIT.min(self.time_limit);
        tab.visit(self.address, self.page, Reach::Anywhere { patience })?;
        tab.evaluate::<()>(&format!("void (() => {{{SCRIPT}}})()"))?;
        let missing: Vec<String> = tab.evaluate("playdocPdf.missingImages()")?;
        problems.extend(missing.iter().map(|address| {
            Problem::warning(format!("the PDF lacks the image `{address}`"))
                .hint("it did not load: check its address, or keep a copy among the site's files")
        }));
        let unlinked = tab.evaluate(&format!("playdocPdf.prepare({})", json!(self.paper)))?;
        let places = pages::destinations(&tab.print(false)?);
        tab.evaluate::<()>(&format!("playdocPdf.number({})", json!(places)))?;
        let bytes = tab.print(true)?;
        Ok(Pdf {
            pages: pages::objects(&bytes).len(),
            bytes,
            unlinked,
        })
    }
}

//! Drives an installed Chrome, Chromium or Edge with no window, by the DevTools protocol.

mod connection;
mod find;
mod process;
mod tab;
mod watch;

use std::path::Path;
use std::time::Duration;

use serde_json::json;

use crate::diagnostic::Problem;
use connection::Connection;
use process::{BrowserProcess, START_LIMIT, cannot_start};

pub use connection::BrowserError;
pub use find::find;
pub use tab::{ImageFormat, Key, Reach, Tab};
pub use watch::PageFault;

/// A browser or a tab gets this long to close by itself.
const CLOSE_LIMIT: Duration = Duration::from_secs(3);

/// A running browser. It ends when this is dropped, or when a signal ends playdoc.
pub struct Browser {
    connection: Connection,
    process: BrowserProcess,
}

impl Browser {
    /// Starts `program`, with a profile of its own in `work_folder`.
    pub fn launch(program: &Path, work_folder: &Path) -> Result<Self, Problem> {
        let mut process = BrowserProcess::start(program, work_folder)?;
        let (port, path) = process.endpoint(program)?;
        let connection = Connection::open(port, &path, START_LIMIT)
            .ok_or_else(|| cannot_start(program, "it takes no connection"))?;
        Ok(Self {
            connection,
            process,
        })
    }

    /// Opens a blank tab that shares no storage with any other. A call to it may take `time_limit`.
    pub fn tab(&mut self, time_limit: Duration) -> Result<Tab<'_>, BrowserError> {
        Tab::open(&mut self.connection, time_limit)
    }
}

impl Drop for Browser {
    /// It is asked first, since only then does it remove what it has put in the temporary folder.
    fn drop(&mut self) {
        let answer = self.connection.ask("Browser.close", json!({}), CLOSE_LIMIT);
        // It may hang up before it answers.
        if !matches!(answer, Err(BrowserError::Hung)) {
            self.process.await_end(CLOSE_LIMIT);
        }
    }
}

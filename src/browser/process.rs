//! The browser's process. It is among the programs that a signal ends together with all that they have
//! started.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::demo::children;
use crate::diagnostic::Problem;

pub const START_LIMIT: Duration = Duration::from_secs(120);
/// On Windows the program may hand over to another and end, so its end is not a failure at once.
const HAND_OVER: Duration = Duration::from_secs(if cfg!(windows) { 10 } else { 0 });
const POLL: Duration = Duration::from_millis(20);
/// This many of the last lines that a browser prints are kept, to explain why it did not start.
const LAST_WORDS: usize = 12;

const FLAGS: [&str; 18] = [
    "--headless",
    "--remote-debugging-port=0",
    "--no-startup-window",
    "--no-first-run",
    "--disable-extensions",
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    // Pictures are drawn in software and in one colour space, so that computers agree on them.
    "--disable-gpu",
    "--enable-unsafe-swiftshader",
    "--force-color-profile=srgb",
    "--disable-lcd-text",
    // Each of these would start a process that is never used.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    // No flag stops all that a browser asks of its maker, so its own requests also go to a proxy that
    // cannot be found. A tab has a way out of its own.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--proxy-server=nowhere.invalid:1",
    "--host-resolver-rules=MAP nowhere.invalid ~NOTFOUND",
];

/// A running browser, with a profile that nothing else uses. It is killed when this is dropped.
pub struct BrowserProcess {
    id: u32,
    /// Reads what the browser prints, until it has ended.
    last_words: Option<JoinHandle<Vec<String>>>,
    profile: BrowserProfile,
}

/// The folder of one browser's profile, and a shared lock on the folder that holds them all.
struct BrowserProfile {
    own: TempDir,
    _lock: File,
}

impl BrowserProfile {
    /// A run that was interrupted leaves its profile behind, so a run that is alone clears them out.
    fn open(folder: &Path) -> std::io::Result<Self> {
        const PREFIX: &str = "profile-";
        fs::create_dir_all(folder)?;
        let lock =
            (File::options().read(true).append(true).create(true)).open(folder.join("lock"))?;
        if lock.try_lock().is_ok() {
            for entry in fs::read_dir(folder)?.flatten() {
                if entry.file_name().to_string_lossy().starts_with(PREFIX) && !folder.is_symlink() {
                    let _ = fs::remove_dir_all(entry.path());
                }
            }
            lock.unlock()?;
        }
        // Some file systems have no locks, and there nothing is ever cleared out.
        let _ = lock.lock_shared();
        let own = TempDir::with_prefix_in(PREFIX, folder)?;
        Ok(Self { own, _lock: lock })
    }
}

impl BrowserProcess {
    /// Starts `program`. Its profile goes into `work_folder`, since a browser from a snap cannot share
    /// the system's temporary folder with us.
    pub fn start(program: &Path, work_folder: &Path) -> Result<Self, Problem> {
        let profile = BrowserProfile::open(&work_folder.join("browser")).map_err(|error| {
            Problem::error(format!("cannot write working files to .playdoc/: {error}"))
        })?;
        let mut data_folder = OsString::from("--user-data-dir=");
        data_folder.push(profile.own.path());
        let mut command = Command::new(program);
        command.args(FLAGS).arg(data_folder);
        if is_root() {
            // Chromium refuses to run as root with its sandbox on.
            command.arg("--no-sandbox");
        }
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let (id, _, stderr) =
            children::spawn(children::lead_group(&mut command)).map_err(|error| {
                match error.kind() {
                    ErrorKind::NotFound => cannot_start(program, "there is no such program"),
                    _ => cannot_start(program, &error.to_string()),
                }
            })?;
        Ok(Self {
            id,
            last_words: stderr.map(|pipe| thread::spawn(|| last_lines(pipe))),
            profile,
        })
    }

    /// Waits for at most `limit` for the browser to end by itself.
    pub fn await_end(&self, limit: Duration) {
        let deadline = Instant::now() + limit;
        while !self.has_ended() && Instant::now() < deadline {
            thread::sleep(POLL);
        }
    }

    fn has_ended(&self) -> bool {
        self.last_words.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the port and the path at which the browser takes orders.
    pub fn endpoint(&mut self, program: &Path) -> Result<(u16, String), Problem> {
        let file = self.profile.own.path().join("DevToolsActivePort");
        let mut deadline = Instant::now() + START_LIMIT;
        while Instant::now() < deadline {
            let text = fs::read_to_string(&file).unwrap_or_default();
            if let Some((port, path)) = text.split_once('\n')
                && !path.is_empty()
                && let Ok(port) = port.trim().parse()
            {
                return Ok((port, path.trim().to_owned()));
            }
            if self.has_ended() {
                deadline = deadline.min(Instant::now() + HAND_OVER);
            }
            thread::sleep(POLL);
        }
        let Some(reader) = self.last_words.take_if(|reader| reader.is_finished()) else {
            return Err(cannot_start(program, "it does not answer"));
        };
        let problem = cannot_start(program, "it ended at once");
        let words = reader.join().unwrap_or_default();
        Err(if words.is_empty() {
            problem
        } else {
            problem.detail(words.join("\n"))
        })
    }
}

impl Drop for BrowserProcess {
    fn drop(&mut self) {
        children::stop(self.id);
        children::wait(self.id);
    }
}

fn last_lines(pipe: impl Read) -> Vec<String> {
    let mut lines = Vec::new();
    for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
        if lines.len() == LAST_WORDS {
            lines.remove(0);
        }
        lines.push(String::from_utf8_lossy(&line).into_owned());
    }
    lines
}

pub fn cannot_start(program: &Path, reason: &str) -> Problem {
    Problem::error(format!(
        "cannot start `{}` as a browser: {reason}",
        program.display()
    ))
    .hint("name the program of Chrome, Chromium or Edge with `--browser PATH`")
}

#[cfg(unix)]
fn is_root() -> bool {
    unsafe extern "C" {
        safe fn geteuid() -> u32;
    }
    geteuid() == 0
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}

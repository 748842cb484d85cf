//! Runs cargo and its companions, and shows their progress.

pub mod children;
pub mod config;
pub mod dep_info;
pub mod manifest;
mod metadata;
mod profile;

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{ChildStderr, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::diagnostic::Problem;

pub use metadata::{folder_of, local_package, metadata, package_spec};
pub use profile::Profile;

/// The first words of cargo's lines that tell the user what they are waiting for.
const PROGRESS: [&str; 5] = [
    "Blocking ",
    "Compiling ",
    "Downloading ",
    "Locking ",
    "Updating ",
];

/// This much is kept of what a program of tests prints, which may be endless.
const MAX_OUTPUT_BYTES: u64 = 64 << 20;

static LATEST_PROGRESS: Mutex<String> = Mutex::new(String::new());

/// What a program left behind.
pub struct ProcessOutput {
    pub succeeded: bool,
    pub stdout: String,
    /// The program's messages, without the lines of progress.
    pub stderr: String,
}

impl ProcessOutput {
    /// Gives the program's output, or a problem with `message` and the program's own words.
    pub fn or(self, message: impl Into<String>) -> Result<String, Problem> {
        if self.succeeded {
            return Ok(self.stdout);
        }
        Err(Problem::error(message).detail(self.stderr))
    }
}

/// A command that runs in `folder`, where cargo and rustup look for their settings.
pub fn command(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("CARGO_TERM_COLOR", "never");
    command
}

/// Prints a line of progress, aligned as cargo's are.
pub fn status(verb: &str, rest: &str) {
    announce(&format!("{verb:>12} {rest}"));
}

fn announce(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
    let latest = LATEST_PROGRESS.lock();
    *latest.unwrap_or_else(PoisonError::into_inner) = line.trim().to_owned();
}

/// The last line of progress that was printed, such as `Compiling libm v0.2.15`.
pub fn progress() -> String {
    let latest = LATEST_PROGRESS.lock();
    latest.unwrap_or_else(PoisonError::into_inner).clone()
}

/// Runs a command and passes its progress on to the user.
pub fn run(command: &mut Command) -> Result<ProcessOutput, Problem> {
    run_with(children::lead_group(command), true)
}

/// Runs a command that may ask for a password. Only playdoc's own process group can read the terminal.
pub fn run_in_foreground(command: &mut Command) -> Result<ProcessOutput, Problem> {
    run_with(command, true)
}

pub fn run_quietly(command: &mut Command) -> Result<ProcessOutput, Problem> {
    run_with(children::lead_group(command), false)
}

/// Runs a program of tests, which may never end. If it takes longer than `limit`, it is stopped and
/// there is no output.
pub fn run_within(
    command: &mut Command,
    limit: Duration,
) -> Result<Option<ProcessOutput>, Problem> {
    let (id, stdout, stderr) = spawn(children::lead_group(command))?;
    let (done, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let watchdog = scope.spawn(move || {
            let is_late = ended.recv_timeout(limit) == Err(RecvTimeoutError::Timeout);
            is_late.then(|| children::stop(id)).is_some()
        });
        let stderr = scope.spawn(|| read_text(stderr));
        let output = ProcessOutput {
            stdout: read_text(stdout),
            stderr: stderr.join().unwrap_or_default(),
            succeeded: children::wait(id),
        };
        drop(done);
        Ok(Some(output).filter(|_| !watchdog.join().unwrap_or_default()))
    })
}

/// Reads a pipe to its end, and keeps the first [`MAX_OUTPUT_BYTES`].
fn read_text(pipe: Option<impl Read>) -> String {
    let mut bytes = Vec::new();
    if let Some(mut pipe) = pipe {
        let _ = pipe.by_ref().take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes);
        let _ = io::copy(&mut pipe, &mut io::sink());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn spawn(
    command: &mut Command,
) -> Result<(u32, Option<ChildStdout>, Option<ChildStderr>), Problem> {
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    children::spawn(command).map_err(|error| cannot_start(command, &error))
}

fn run_with(command: &mut Command, show_progress: bool) -> Result<ProcessOutput, Problem> {
    let (id, stdout, stderr) = spawn(command)?;
    let (mut output, mut messages) = (Vec::new(), String::new());
    thread::scope(|scope| {
        scope.spawn(|| stdout.map(|mut stdout| stdout.read_to_end(&mut output)));
        let lines = stderr
            .into_iter()
            .flat_map(|stderr| BufReader::new(stderr).split(b'\n'));
        for line in lines.map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            if !PROGRESS
                .iter()
                .any(|verb| line.trim_start().starts_with(verb))
            {
                messages.extend([&line, "\n"]);
            } else if show_progress {
                // What follows in brackets is a path crate's folder.
                announce(line.split(" (").next().unwrap_or(&line));
            }
        }
    });

    Ok(ProcessOutput {
        succeeded: children::wait(id),
        stdout: String::from_utf8_lossy(&output).into_owned(),
        stderr: messages,
    })
}

fn cannot_start(command: &Command, error: &io::Error) -> Problem {
    let program = command.get_program().display();
    if error.kind() != ErrorKind::NotFound {
        return Problem::error(format!("cannot run {program}: {error}"));
    }
    Problem::error(format!(
        "this site has Rust demos, but `{program}` is not on PATH"
    ))
    .hint("install Rust from https://rustup.rs, then open a new terminal")
}

//! Draws each diagram in a second playdoc. The library may panic, overflow its stack or never
//! finish, and only a process can be stopped in all three cases.

use std::collections::BTreeMap;
use std::env;
use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use super::drawing::{DrawnDiagram, Undrawn};
use super::limits;
use crate::source::digest;

/// The only argument of a playdoc that is to draw the diagram on its standard input.
const ARGUMENT: &str = "--draw-diagram";

const STACK_BYTES: usize = 16 << 20;

/// A preview forgets what it has drawn once it has this many diagrams.
const REMEMBERED: usize = 500;

type WorkerReply = Result<DrawnDiagram, Undrawn>;

/// Has a worker draw a diagram. The outcome is remembered, since a page may be written twice in one
/// build, and in a preview at every change.
pub fn ask(text: &str) -> WorkerReply {
    static KNOWN: Mutex<BTreeMap<u64, WorkerReply>> = Mutex::new(BTreeMap::new());
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let key = digest(text);
    if let Some(outcome) = known().get(&key) {
        return outcome.clone();
    }
    let unstarted = |error| {
        Undrawn::new(format!(
            "playdoc could not start itself to draw it: {error}"
        ))
    };
    let outcome = serde_json::from_slice(&run(text).map_err(unstarted)?)
        .unwrap_or_else(|_| Err(Undrawn::new("the library that draws diagrams failed on it")));
    let mut known = known();
    if known.len() == REMEMBERED {
        known.clear();
    }
    known.insert(key, WorkerReply::clone(&outcome));
    outcome
}

fn run(text: &str) -> io::Result<Vec<u8>> {
    let mut worker = Command::new(env::current_exe()?)
        .arg(ARGUMENT)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    // A worker that has ended early gives no answer, which is reported.
    let _ = (worker.stdin.take()).map(|mut input| input.write_all(text.as_bytes()));
    Ok(worker.wait_with_output()?.stdout)
}

/// Does a worker's job, if this is one. It keeps its own time, so it ends even if its parent has gone.
pub fn answer(draw: fn(&str) -> WorkerReply) -> Option<ExitCode> {
    env::args_os().nth(1).filter(|word| word == ARGUMENT)?;
    let work = || {
        let text = io::read_to_string(io::stdin()).ok()?;
        let (sender, receiver) = mpsc::channel();
        let drawer = thread::Builder::new().stack_size(STACK_BYTES);
        drawer
            .spawn(move || sender.send(draw(&text)).is_ok())
            .ok()?;
        let outcome = match receiver.recv_timeout(limits::TIME) {
            Err(mpsc::RecvTimeoutError::Timeout) => Err(Undrawn::new(format!(
                "it passes the limit of {} seconds to draw",
                limits::TIME.as_secs()
            ))),
            received => received.ok()?,
        };
        io::stdout()
            .write_all(&serde_json::to_vec(&outcome).ok()?)
            .ok()?;
        io::stdout().flush().ok()
    };
    Some(work().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

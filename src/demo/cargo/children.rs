//! The programs that playdoc has started. A signal that ends playdoc ends them first, together with
//! the programs that they have started.

use std::io;
use std::process::{self, Child, ChildStderr, ChildStdout, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// What shells report for a program ended by SIGINT. The handler cannot tell the signals apart.
const INTERRUPTED: i32 = 130;

static RUNNING: Mutex<Vec<Child>> = Mutex::new(Vec::new());

/// Starts a program, and gives its id and its pipes.
pub fn spawn(command: &mut Command) -> io::Result<(u32, Option<ChildStdout>, Option<ChildStderr>)> {
    static WATCH: Once = Once::new();
    WATCH.call_once(|| system::on_termination(end_all));
    // The lock is held while the program starts, so that a signal cannot slip in between.
    let mut running = running();
    let mut child = command.spawn()?;
    let handles = (child.id(), child.stdout.take(), child.stderr.take());
    running.push(child);
    Ok(handles)
}

/// Waits for a program to end, and tells whether it succeeded.
pub fn wait(id: u32) -> bool {
    let child = running().extract_if(.., |child| child.id() == id).next();
    child.is_some_and(|mut child| child.wait().is_ok_and(|end| end.success()))
}

/// How a program has ended, if it has by now. It must still be waited for.
pub fn poll(id: u32) -> Option<ExitStatus> {
    let mut running = running();
    let child = running.iter_mut().find(|child| child.id() == id)?;
    child.try_wait().ok()?
}

/// Ends a program early, with those that it has started. It must still be waited for.
pub fn stop(id: u32) {
    for child in running().iter_mut().filter(|child| child.id() == id) {
        system::kill_group(child);
        let _ = child.kill();
    }
}

pub use system::lead_group;

fn end_all() {
    let mut running = running();
    for child in running.iter_mut() {
        system::kill_group(child);
        let _ = child.kill().and_then(|()| child.wait());
    }
    process::exit(INTERRUPTED);
}

fn running() -> MutexGuard<'static, Vec<Child>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
mod system {
    use std::ffi::c_int;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    // These numbers are the same on every Unix.
    const SIGHUP: c_int = 1;
    const SIGKILL: c_int = 9;
    const SIG_IGN: usize = 1;

    unsafe extern "C" {
        safe fn killpg(group: c_int, signal: c_int) -> c_int;
        fn signal(signal: c_int, handler: usize) -> usize;
    }

    /// Gives a program a process group of its own, since cargo passes no signal on to rustc.
    pub fn lead_group(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    /// Does nothing to a child that leads no group.
    pub fn kill_group(child: &Child) {
        killpg(child.id().cast_signed(), SIGKILL);
    }

    /// Handles SIGINT and SIGTERM, and SIGHUP unless `nohup` has asked for it to be ignored.
    pub fn on_termination(handler: fn()) {
        // SAFETY: Ignoring a signal installs no code.
        let ignore_hangup = || unsafe { signal(SIGHUP, SIG_IGN) };
        let was_ignored = ignore_hangup() == SIG_IGN;
        let _ = ctrlc::set_handler(handler);
        if was_ignored {
            ignore_hangup();
        }
    }
}

/// On Windows, cargo keeps its children in a job that ends when it does.
#[cfg(not(unix))]
mod system {
    use std::process::{Child, Command};

    pub fn lead_group(command: &mut Command) -> &mut Command {
        command
    }

    pub fn kill_group(_: &Child) {}

    pub fn on_termination(handler: fn()) {
        let _ = ctrlc::set_handler(handler);
    }
}

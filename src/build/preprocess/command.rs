//! Runs one preprocessor's command, and explains how it failed.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::demo::children;
use crate::diagnostic::{Problem, Problems};
use crate::mdbook::protocol::{self, BookItem, Protocol};
use crate::mdbook::{BookSettings, Preprocessor};

/// The most that a preprocessor may print, in MiB.
const MAX_OUTPUT: u64 = 256;
/// This many of the last lines of its messages are shown, and this many characters of each.
const LAST_WORDS: usize = 20;
const LINE_LENGTH: usize = 300;
const POLL: Duration = Duration::from_millis(5);

pub struct PreprocessorRun<'a> {
    pub preprocessor: &'a Preprocessor,
    pub root: &'a Path,
    pub settings: &'a BookSettings,
    pub time_limit: Duration,
}

/// What a command has left behind.
struct CommandOutput {
    status: ExitStatus,
    printed: Vec<u8>,
    /// The end of what it has written to its standard error.
    words: String,
}

impl PreprocessorRun<'_> {
    /// The book as the preprocessor leaves it, or `None` if it has no work to do here.
    pub fn process(
        &self,
        book: &[BookItem],
        problems: &mut Problems,
    ) -> Result<Option<Vec<BookItem>>, Problem> {
        if self.preprocessor.renderers.is_none() {
            match self.run(&["supports", "html"], Stdio::null(), problems)? {
                Some(answer) if answer.status.success() => {}
                // To decline, it ends in silence. Cargo, for one, fails here with its reasons.
                Some(answer) if !answer.words.is_empty() => {
                    let problem = self.warning("is not run, since it does not support `html`");
                    problems.push(problem.detail(answer.words));
                    return Ok(None);
                }
                _ => return Ok(None),
            }
        }
        let mut protocols = [Protocol::V05, Protocol::V04];
        protocols.rotate_left(usize::from(self.settings.is_outdated));
        let mut failure = None;
        for protocol in protocols {
            let input = (self.input(protocol, book)).map_err(|error| self.cannot_run(&error))?;
            let Some(output) = self.run(&[], input.into(), problems)? else {
                return Ok(None);
            };
            if output.status.success() {
                return self.accept(output, problems).map(Some);
            }
            // The first failure is the one to show, unless it was for want of the other version's key.
            let is_mismatch = |first: &CommandOutput| first.words.contains(protocol.key());
            failure = failure.filter(|first| !is_mismatch(first)).or(Some(output));
        }
        let (status, words) = failure.map(|it| (it.status, it.words)).unwrap_or_default();
        let problem = self.error(&format!("has failed ({status})"));
        Err(with_words(problem, words).hint(format!(
            "its command is `{}`, and it was tried with the JSON of mdBook 0.5 and of 0.4",
            self.preprocessor.command
        )))
    }

    fn accept(
        &self,
        output: CommandOutput,
        problems: &mut Problems,
    ) -> Result<Vec<BookItem>, Problem> {
        let book = protocol::read(&output.printed).map_err(|error| {
            let start = String::from_utf8_lossy(&output.printed[..output.printed.len().min(200)]);
            let problem = match start.trim() {
                "" => with_words(self.error("has printed nothing"), output.words.clone()),
                start => (self.error(&format!("has printed something other than a book: {error}")))
                    .detail(start),
            };
            problem.hint("it must print the book's JSON alone, and its messages to standard error")
        })?;
        if !output.words.is_empty() {
            problems.push(self.warning("says:").detail(output.words));
        }
        Ok(book)
    }

    /// Its input and output are files, so neither side ever waits for the other to empty a pipe.
    fn input(&self, protocol: Protocol, book: &[BookItem]) -> io::Result<File> {
        let mut file = tempfile::tempfile()?;
        let settings = self.settings.as_json();
        protocol.write(self.root, &settings, book, BufWriter::new(&file))?;
        file.rewind()?;
        Ok(file)
    }

    /// Gives `None` if the program is missing and the book can do without it.
    fn run(
        &self,
        arguments: &[&str],
        input: Stdio,
        problems: &mut Problems,
    ) -> Result<Option<CommandOutput>, Problem> {
        let words = shlex::split(&self.preprocessor.command).unwrap_or_default();
        let (program, words) = words.split_first().ok_or_else(|| {
            self.error("has a `command` that is empty or has an open quote")
                .hint("write it as in a shell, such as `command = \"python3 tools/toc.py\"`")
        })?;
        // A name is looked for on `PATH`, and a path starts at the book's folder.
        let mut command = match Path::new(program).components().count() {
            1 => Command::new(program),
            _ => Command::new(self.root.join(program)),
        };
        command.args(words).args(arguments);
        command.current_dir(self.root).stdin(input);
        let files = tempfile::tempfile().and_then(|out| Ok([out, tempfile::tempfile()?]));
        let files = files.map_err(|error| self.cannot_run(&error))?;
        match start(&mut command, &files) {
            Ok(id) => self.finish(id, files).map(Some),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(self.cannot_run(&error)),
            Err(_) if self.preprocessor.is_optional => {
                let fault = format!("is optional and is not run: there is no program `{program}`");
                problems.push(self.warning(&fault));
                Ok(None)
            }
            Err(_) => Err(self
                .error(&format!("cannot be run: there is no program `{program}`"))
                .hint("install it, name it with `command`, or set `optional = true`")),
        }
    }

    fn finish(&self, id: u32, files: [File; 2]) -> Result<CommandOutput, Problem> {
        let deadline = Instant::now() + self.time_limit;
        let is_flood = |file: &File| file.metadata().is_ok_and(|it| it.len() > MAX_OUTPUT << 20);
        let ending = loop {
            let status = children::poll(id);
            if files.iter().any(is_flood) {
                break Err(self.error(&format!("prints more than the limit of {MAX_OUTPUT} MiB")));
            } else if let Some(status) = status {
                break Ok(status);
            } else if Instant::now() > deadline {
                let seconds = self.time_limit.as_secs();
                break Err(self
                    .error(&format!("has not ended within {seconds} s"))
                    .hint("allow longer with `--preprocessor-timeout SECONDS`"));
            }
            thread::sleep(POLL);
        };
        children::stop(id);
        children::wait(id);
        let [printed, words] = files;
        let words = last_words(&read(words).unwrap_or_default());
        match ending {
            Ok(status) => Ok(CommandOutput {
                status,
                printed: read(printed).map_err(|error| self.cannot_run(&error))?,
                words,
            }),
            Err(problem) => Err(with_words(problem, words)),
        }
    }

    fn cannot_run(&self, error: &io::Error) -> Problem {
        self.error(&format!("cannot be run: {error}"))
    }

    pub fn error(&self, fault: &str) -> Problem {
        let Preprocessor { name, place, .. } = self.preprocessor;
        Problem::error(format!("the preprocessor `{name}` {fault}")).at(place.clone())
    }

    fn warning(&self, fault: &str) -> Problem {
        let Preprocessor { name, place, .. } = self.preprocessor;
        Problem::warning(format!("the preprocessor `{name}` {fault}")).at(place.clone())
    }
}

fn start(command: &mut Command, [out, errors]: &[File; 2]) -> io::Result<u32> {
    command.stdout(out.try_clone()?).stderr(errors.try_clone()?);
    Ok(children::spawn(children::lead_group(command))?.0)
}

fn read(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT << 20).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn last_words(bytes: &[u8]) -> String {
    let lines = bytes.trim_ascii().rsplit(|&byte| byte == b'\n');
    let shorten = |line| String::from_iter(String::from_utf8_lossy(line).chars().take(LINE_LENGTH));
    let mut lines = Vec::from_iter(lines.take(LAST_WORDS).map(shorten));
    lines.reverse();
    lines.join("\n")
}

fn with_words(problem: Problem, words: String) -> Problem {
    match words.is_empty() {
        true => problem,
        false => problem.detail(words),
    }
}

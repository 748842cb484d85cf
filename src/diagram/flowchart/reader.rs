//! A position in a flowchart's text.

use crate::diagram::drawing::Undrawn;

pub struct FlowchartReader<'a> {
    text: &'a str,
    pub rest: &'a str,
    /// The text from the start of the current statement.
    statement: &'a str,
}

impl<'a> FlowchartReader<'a> {
    pub fn new(text: &'a str) -> Self {
        let (rest, statement) = (text, text);
        Self {
            text,
            rest,
            statement,
        }
    }

    /// Moves to the start of a statement, if there is another.
    pub fn next_statement(&mut self) -> bool {
        self.run(|c| c.is_whitespace() || c == ';');
        while self.rest.starts_with("%%") {
            self.run(|c| c != '\n');
            self.run(|c| c.is_whitespace() || c == ';');
        }
        self.statement = self.rest;
        !self.rest.is_empty()
    }

    pub fn first_word(&self) -> &'a str {
        let mut words = self.rest.split(|c: char| c.is_whitespace() || c == ';');
        words.next().unwrap_or_default()
    }

    /// Takes the text up to a comment, a new line, or a `;` that is not in quotes.
    pub fn rest_of_statement(&mut self) -> &'a str {
        let line = self.rest.lines().next().unwrap_or_default();
        let line = line.split("%%").next().unwrap_or_default();
        let quoted = line.rfind('"').unwrap_or(0);
        let end = line[quoted..].find(';').map(|at| quoted + at);
        self.advance(end.unwrap_or(line.len())).trim()
    }

    pub fn is_at_end_of_statement(&mut self) -> bool {
        self.skip_spaces();
        self.rest.is_empty() || self.rest.starts_with(['\n', ';']) || self.rest.starts_with("%%")
    }

    pub fn skip_spaces(&mut self) {
        self.run(|c| c != '\n' && c.is_whitespace());
    }

    pub fn advance(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    /// Takes the characters that pass a test.
    pub fn run(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()))
    }

    /// Takes `mark`, if it comes next after any spaces.
    pub fn take(&mut self, mark: &str) -> bool {
        self.skip_spaces();
        let rest = self.rest.strip_prefix(mark);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Takes the text before the first of `marks` on this line.
    pub fn until(&mut self, marks: &[&str]) -> Option<&'a str> {
        let line = self.rest.split_inclusive('\n').next()?;
        let end = marks.iter().filter_map(|mark| line.find(mark)).min();
        let taken = self.advance(end.unwrap_or(line.len()));
        end.map(|_| taken)
    }

    /// Takes a label that one of `marks` ends. In quotes, it may hold them and span lines.
    pub fn label(&mut self, marks: &[&str]) -> Option<String> {
        self.skip_spaces();
        let quoted = self
            .rest
            .strip_prefix('"')
            .and_then(|it| it.split_once('"'));
        let is_ended = |rest: &str| marks.iter().any(|it| rest.trim_start().starts_with(it));
        let text = match quoted.filter(|(_, rest)| is_ended(rest)) {
            Some((text, rest)) => {
                self.rest = rest.trim_start();
                text
            }
            None => self.until(marks)?,
        };
        Some(text.trim().to_owned())
    }

    /// The line of the current statement, counted from 1.
    pub fn line(&self) -> usize {
        let before = &self.text[..self.text.len() - self.statement.len()];
        before.matches('\n').count() + 1
    }

    pub fn unreadable(&self) -> Undrawn {
        Undrawn::new("this line cannot be read").on_line(Some(self.line()))
    }
}

//! A file as its names and signs, with no comments, and with each bracket's partner.

use std::ops::RangeInclusive;

use crate::highlight::token::{Token, TokenClass};

struct CodeWord<'a> {
    /// Any string is the word `"`.
    text: &'a str,
    line: usize,
    last_line: usize,
    /// The index of the word that closes it, or its own if it opens nothing.
    close: usize,
}

pub struct Words<'a> {
    words: Vec<CodeWord<'a>>,
    lines: Vec<&'a str>,
    /// For each line, the first of the lines of comments directly above it, or else itself.
    leads: Vec<usize>,
    /// The name and the lines of each `#define`.
    pub macros: Vec<(&'a str, RangeInclusive<usize>)>,
}

/// Whether a word is a name, a keyword or a number.
fn is_in_name(it: char) -> bool {
    it.is_alphanumeric() || it == '_'
}

impl<'a> Words<'a> {
    /// Reads code in the language with this title, whose `tokens` mark its comments and strings.
    pub fn read(code: &'a str, tokens: &[Token], title: &str) -> Self {
        let mut read = Self {
            words: Vec::new(),
            lines: code.lines().collect(),
            leads: Vec::new(),
            macros: Vec::new(),
        };
        let commented = read.split(code, tokens);
        let mut has_code = vec![false; read.lines.len()];
        for word in &read.words {
            has_code[word.line..=word.last_line].fill(true);
        }
        let mut lead = 0;
        for line in 0..read.lines.len() {
            read.leads.push(lead);
            if has_code[line] || !commented[line] {
                lead = line + 1;
            }
        }
        if matches!(title, "C++" | "C#") {
            read.drop_directives();
        }
        read.pair(title == "Lua");
        read
    }

    /// Finds the words, and says which lines have a comment.
    fn split(&mut self, code: &'a str, tokens: &[Token]) -> Vec<bool> {
        use TokenClass::{Comment, Escape, Text};
        let mut commented = vec![false; self.lines.len()];
        let opaque = tokens
            .iter()
            .filter(|it| matches!(it.1, Comment | Text | Escape));
        let mut opaque = opaque.peekable();
        let (mut at, mut line) = (0, 0);
        while let Some(first) = code[at..].chars().next() {
            let rest = &code[at..];
            let token = opaque.next_if(|(range, _)| range.start <= at);
            let length = match token {
                Some((range, _)) => range.end.saturating_sub(at),
                None if is_in_name(first) => rest.find(|it| !is_in_name(it)).unwrap_or(rest.len()),
                None if ["::", "->", "=>", "=="]
                    .iter()
                    .any(|it| rest.starts_with(it)) =>
                {
                    2
                }
                None => first.len_utf8(),
            };
            let text = &rest[..length];
            let last_line = line + text.trim_end().matches('\n').count();
            match token {
                Some((_, Comment)) => commented[line..=last_line].fill(true),
                _ if text.trim().is_empty() => {}
                _ => self.words.push(CodeWord {
                    text: if token.is_some() { "\"" } else { text },
                    line,
                    last_line,
                    close: 0,
                }),
            }
            (at, line) = (at + length, line + text.matches('\n').count());
        }
        commented
    }

    /// Drops the preprocessor's lines. Where the branches of an `#if` each open the same block, only
    /// the first is kept.
    fn drop_directives(&mut self) {
        let mut words = std::mem::take(&mut self.words).into_iter().peekable();
        // Each open `#if` has the depth of braces at which it stands.
        let (mut depth, mut conditions, mut dropped_from) = (0, Vec::new(), None);
        while let Some(word) = words.next() {
            if word.text != "#" || !self.lines[word.line].trim_start().starts_with('#') {
                if dropped_from.is_none() {
                    depth += i32::from(word.text == "{") - i32::from(word.text == "}");
                    self.words.push(word);
                }
                continue;
            }
            let continued = self.lines[word.line..self.lines.len() - 1].iter();
            let last = word.line + continued.take_while(|line| line.ends_with('\\')).count();
            let rest = std::iter::from_fn(|| words.next_if(|next| next.line <= last));
            match Vec::from_iter(rest.map(|word| word.text))[..] {
                ["define", name, ..] => self.macros.push((name, self.leads[word.line]..=last)),
                ["if" | "ifdef" | "ifndef", ..] => conditions.push(depth),
                ["else" | "elif", ..] if conditions.last().is_some_and(|&at| at != depth) => {
                    dropped_from.get_or_insert(conditions.len());
                }
                ["endif", ..] => {
                    dropped_from.take_if(|from| *from == conditions.len());
                    conditions.pop();
                }
                _ => {}
            }
        }
    }

    /// Gives each bracket its partner. One that is never closed has none, and so hides nothing.
    fn pair(&mut self, keywords_are_brackets: bool) {
        let mut open: [Vec<usize>; 4] = Default::default();
        for at in 0..self.words.len() {
            self.words[at].close = at;
            let (kind, opens) = match self.words[at].text {
                text @ ("(" | ")") => (0, text == "("),
                text @ ("[" | "]") => (1, text == "["),
                text @ ("{" | "}") => (2, text == "{"),
                "function" | "if" | "do" | "repeat" if keywords_are_brackets => (3, true),
                "end" | "until" if keywords_are_brackets => (3, false),
                _ => continue,
            };
            if opens {
                open[kind].push(at);
            } else if let Some(opener) = open[kind].pop() {
                self.words[opener].close = at;
            }
        }
    }

    pub fn count(&self) -> usize {
        self.words.len()
    }

    /// The word at an index, which is empty past either end.
    pub fn text(&self, at: usize) -> &'a str {
        self.words.get(at).map_or("", |word| word.text)
    }

    pub fn is_name(&self, at: usize) -> bool {
        (self.text(at)).starts_with(|first: char| is_in_name(first) && !first.is_numeric())
    }

    /// The index of the word that closes the one at `at`, or `at` itself.
    pub fn close(&self, at: usize) -> usize {
        self.words.get(at).map_or(at, |word| word.close)
    }

    /// The number of line feeds between this word and the next.
    pub fn lines_after(&self, at: usize) -> usize {
        match self.words.get(at..at + 2) {
            Some([word, next]) => next.line - word.last_line,
            _ => usize::MAX,
        }
    }

    /// The width of the indent of a word's line.
    pub fn indent(&self, at: usize) -> usize {
        let line = self.words.get(at).map_or("", |word| self.lines[word.line]);
        line.len() - line.trim_start().len()
    }

    /// The last word of the statement that starts at `at` and ends with its line, unless a bracket,
    /// an operator or a backslash carries it on. One of `separators` ends it too.
    pub fn statement_end(&self, mut at: usize, end: usize, separators: &[&str]) -> usize {
        let is_operator = |text: &str| {
            matches!(text, "and" | "or" | "==") || text.len() == 1 && "\\=+*/|&.,".contains(text)
        };
        loop {
            at = self.close(at).min(end - 1);
            let (text, next) = (self.text(at), self.text(at + 1));
            let goes_on = self.lines_after(at) == 0
                || is_operator(text)
                || matches!(next, "and" | "or" | "." | "+");
            if at + 1 == end || separators.contains(&text) || !goes_on {
                return at;
            }
            at += 1;
        }
    }

    /// The lines from one word to another, with the comments directly above them.
    pub fn lines(&self, first: usize, last: usize) -> RangeInclusive<usize> {
        let last = last.clamp(first, self.words.len() - 1);
        let (line, follows) = (self.words[first].line, first.checked_sub(1));
        let shares_line = follows.is_some_and(|before| self.lines_after(before) == 0);
        let start = if shares_line { line } else { self.leads[line] };
        start..=self.words[last].last_line
    }

    /// Joins words as a signature writes them, with a space only between two names.
    pub fn join(&self, indexes: impl IntoIterator<Item = usize>) -> String {
        let mut joined = String::new();
        for text in indexes.into_iter().map(|at| self.text(at)) {
            if joined.ends_with(is_in_name) && text.starts_with(is_in_name) || joined.ends_with(',')
            {
                joined.push(' ');
            }
            joined.push_str(text);
        }
        joined
    }
}

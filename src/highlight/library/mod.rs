//! Colours the languages that have no lexer here, with the Sublime Text syntaxes that the two-face
//! crate collects. They are unpacked when a site first names such a language, and each one's
//! patterns are compiled when it is first used.

mod scopes;
mod text_blocks;

use std::sync::LazyLock;

use two_face::re_exports::syntect::parsing::{ParseState, ScopeStack, SyntaxReference, SyntaxSet};

use super::token::{Token, TokenClass};

/// A longer line stays plain. Patterns search the rest of the line, so its cost is quadratic.
const MAX_LINE_BYTES: usize = 1000;

/// One search may backtrack this often, and then counts as a miss. That bounds a pattern that is
/// exponential on some input by work and not by time, so every machine gives the same output.
const MAX_RETRIES: u16 = 50_000;

/// Code whose scopes nest deeper is garbled, and the rest of it stays plain.
const MAX_SCOPES: usize = 200;

/// Names that ask for no colours. Knowing them spares most sites the unpacking.
const PLAIN: &str =
    "text txt plain plaintext none nohighlight output ignore mermaid math lock csv tsv";

/// Fence names that the syntaxes lack, or give to another language than authors mean.
const ALIASES: [(&str, &str); 26] = [
    ("asm", "x86_64 Assembly"),
    ("assembly", "x86_64 Assembly"),
    ("x86asm", "x86_64 Assembly"),
    ("arm", "ARM Assembly"),
    ("armasm", "ARM Assembly"),
    ("batch", "Batch File"),
    ("csharp", "C#"),
    ("delphi", "Pascal"),
    ("docker", "Dockerfile"),
    ("elisp", "Lisp"),
    ("fortran", "Fortran (Modern)"),
    ("fs", "F#"),
    ("fsharp", "F#"),
    ("gdscript", "GDScript (Godot Engine)"),
    ("golang", "Go"),
    ("graphviz", "Graphviz (DOT)"),
    ("ino", "C++"),
    ("jinja", "Jinja2"),
    ("luau", "Lua"),
    ("metal", "C++"),
    ("objc", "Objective-C"),
    ("objectivec", "Objective-C"),
    ("protobuf", "Protocol Buffer"),
    ("pwsh", "PowerShell"),
    ("regex", "Regular Expression"),
    ("scheme", "Lisp"),
];

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(|| {
    // SAFETY: this sets a number that only searches read, and no search starts before it is set.
    unsafe { onig_sys::onig_set_retry_limit_in_search(MAX_RETRIES.into()) };
    two_face::syntax::extra_newlines()
});

/// One of the library's syntaxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LibrarySyntax(usize);

impl LibrarySyntax {
    /// The syntax with this name, extension or file name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let is_name = |known: &str| known.eq_ignore_ascii_case(name);
        if name.is_empty() || PLAIN.split(' ').any(is_name) {
            return None;
        }
        let alias = ALIASES.iter().find(|(alias, _)| is_name(alias));
        let title = alias.map_or(name, |(_, title)| title);
        let all = || SYNTAXES.syntaxes().iter();
        let by_title = all().rposition(|syntax| syntax.name.eq_ignore_ascii_case(title));
        let by_extension = || all().rposition(|it| it.file_extensions.iter().any(|it| is_name(it)));
        by_title.or_else(by_extension).map(Self)
    }

    /// The syntaxes that are not merely parts of others.
    pub fn all() -> impl Iterator<Item = Self> {
        let all = (0..SYNTAXES.syntaxes().len()).map(Self);
        all.filter(|syntax| !syntax.definition().hidden)
    }

    /// The words that might name this syntax. Some belong to another language first.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let aliases = ALIASES
            .iter()
            .filter(move |(_, title)| *title == self.title());
        let extensions = self.definition().file_extensions.iter().map(String::as_str);
        let names = std::iter::once(self.title()).chain(aliases.map(|(alias, _)| *alias));
        names.chain(extensions).filter(|name| !name.contains(' '))
    }

    fn definition(self) -> &'static SyntaxReference {
        &SYNTAXES.syntaxes()[self.0]
    }

    /// The language's own name, such as `C++`.
    pub fn title(self) -> &'static str {
        &self.definition().name
    }

    /// The language's usual extension, such as `cpp`.
    pub fn extension(self) -> &'static str {
        let first = self.definition().file_extensions.first();
        first.map_or(self.title(), String::as_str)
    }

    pub fn tokenize(self, code: &str) -> Vec<Token> {
        match self.extension() {
            // These two syntaxes give no scope to the use of a type.
            "cpp" | "gd" => scopes::with_conventions(code, self.scoped_tokens(code)),
            "cs" | "java" => text_blocks::around(code, |code| self.scoped_tokens(code)),
            _ => self.scoped_tokens(code),
        }
    }

    fn scoped_tokens(self, code: &str) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        let (mut state, mut stack) = (ParseState::new(self.definition()), ScopeStack::new());
        // A listing of PHP seldom starts with the tag without which the syntax takes it for HTML.
        if self.title() == "PHP" && !code.contains("<?") {
            for (_, change) in state.parse_line("<?php\n", &SYNTAXES).unwrap_or_default() {
                stack.apply(&change).ok();
            }
        }
        let mut start = 0;
        for line in code.split_inclusive('\n') {
            let (mut done, end) = (start, start + line.len());
            let mut paint = |to: usize, stack: &ScopeStack| {
                let range = done..to.clamp(done, end);
                done = range.end;
                let text = code.get(range.clone()).filter(|text| !text.is_empty());
                let class = text.map_or(TokenClass::Plain, |text| scopes::class(stack, text));
                match tokens.last_mut() {
                    _ if class == TokenClass::Plain => {}
                    Some((last, same)) if last.end == range.start && *same == class => {
                        last.end = range.end;
                    }
                    _ => tokens.push((range, class)),
                }
            };
            if line.len() <= MAX_LINE_BYTES {
                let Ok(changes) = state.parse_line(line, &SYNTAXES) else {
                    break;
                };
                for (at, change) in changes {
                    paint(start + at, &stack);
                    if stack.apply(&change).is_err() || stack.len() > MAX_SCOPES {
                        return tokens;
                    }
                }
                paint(end, &stack);
            }
            start = end;
        }
        tokens
    }
}

/// The notices that the syntaxes' licences ask a program to carry, as Markdown.
pub fn credits() -> String {
    let listing = two_face::acknowledgement::listing();
    let mut text = format!(
        "# Syntax definitions\n\nplaydoc holds the syntaxes of the two-face crate, which the bat \
         project collected. All their licences are at\n{}\n\nThese ask to be reproduced.\n\n",
        two_face::acknowledgement::url()
    );
    for licence in listing.for_syntaxes() {
        licence.write_md(&mut text);
    }
    text
}

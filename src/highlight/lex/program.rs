//! Rust, JavaScript, TypeScript, Python, C and the shading languages. A name's class comes from
//! the token before it and the character after it.

use super::markup;
use super::quoted::{self, Quoting};
use super::scanner::{Scanner, is_word};
use super::vocabulary::{self, Reserved, Vocabulary};
use crate::highlight::language::Language::{self, *};
use crate::highlight::token::TokenClass::{self, *};
use crate::highlight::token::by_letter_case;

pub fn whole(scanner: &mut Scanner, language: Language) {
    if scanner.sees("#!/") {
        scanner.take_line(Comment);
    }
    while scanner.peek().is_some() {
        in_braces(scanner, language);
        scanner.skip(1);
    }
}

/// Reads up to the first `}` that closes nothing.
pub fn in_braces(scanner: &mut Scanner, language: Language) {
    let mut lexer = ProgramLexer {
        scanner,
        language,
        vocabulary: vocabulary::of(language),
        previous: "",
        reserved: None,
        open: Vec::new(),
    };
    while let Some(byte) = lexer.scanner.peek() {
        if byte == b'}' && lexer.open.is_empty() {
            return;
        }
        lexer.token(byte);
    }
}

struct ProgramLexer<'a, 'b> {
    scanner: &'b mut Scanner<'a>,
    language: Language,
    vocabulary: &'static Vocabulary,
    /// The last token that is not a comment.
    previous: &'a str,
    /// What `previous` is, if it is a reserved word.
    reserved: Option<Reserved>,
    /// The brackets that are open.
    open: Vec<u8>,
}

impl ProgramLexer<'_, '_> {
    fn is_script(&self) -> bool {
        matches!(self.language, JavaScript | TypeScript | Tsx)
    }

    fn is_like_c(&self) -> bool {
        matches!(self.language, C | Glsl | Hlsl)
    }

    fn token(&mut self, byte: u8) {
        let (scanner, language) = (&mut *self.scanner, self.language);
        let (rest, next) = (scanner.rest(), scanner.byte(1));
        match (byte, next) {
            (b' ' | b'\t' | b'\n' | b'\r', _) => {
                return scanner.skip(scanner.span(1, |byte| byte == b' '));
            }
            (b'#', _) if language == Python => return scanner.take_line(Comment),
            (b'/', b'/') if language != Python => return scanner.take_line(Comment),
            (b'/', b'*') if matches!(language, Rust | Wgsl) => {
                return scanner.take(nested_comment_length(rest), Comment);
            }
            (b'/', b'*') if language != Python => return scanner.take_through(2, "*/", Comment),
            _ => {}
        }
        let mut reserved = None;
        match byte {
            b'0'..=b'9' => self.number(),
            b'.' if next.is_ascii_digit() && language != Rust => self.number(),
            _ if is_word(byte) || self.is_script() && matches!(byte, b'$' | b'#') => {
                reserved = self.word();
            }
            _ => self.sign(byte, next),
        }
        self.previous = &rest[..rest.len() - self.scanner.rest().len()];
        self.reserved = reserved;
    }

    /// Takes a token that starts with punctuation.
    fn sign(&mut self, byte: u8, next: u8) {
        let (is_script, is_like_c) = (self.is_script(), self.is_like_c());
        let expects_value = is_script && matches!(byte, b'/' | b'<') && self.expects_value();
        let (scanner, language) = (&mut *self.scanner, self.language);
        let rest = scanner.rest();
        match (byte, next) {
            (b'\'', _) if language == Rust && is_word(next) => {
                let length = scanner.span(1, is_word);
                match scanner.byte(length) {
                    b'\'' => scanner.take(length + 1, Text),
                    _ => scanner.take(length, Variable),
                }
            }
            (b'"' | b'\'', _) => drop(quoted::prefixed(scanner, language, "")),
            (b'`', _) if is_script => {
                let template = Quoting {
                    spans_lines: true,
                    hole: Some(("${", language)),
                    ..Quoting::simple("`")
                };
                template.take(scanner, 1);
            }
            (b'/', _) if expects_value => match quoted::pattern_length(rest) {
                Some(length) => scanner.take(length, Text),
                None => scanner.skip(1),
            },
            (b'<', _) if expects_value && language != TypeScript && markup::opens_jsx(rest) => {
                markup::jsx(scanner, language);
            }
            (b'#', b'[' | b'!') if language == Rust => scanner.take(attribute_length(rest), Meta),
            (b'$', _) if language == Rust && is_word(next) => {
                scanner.take(scanner.span(1, is_word), Variable);
            }
            (b'#', _) if is_like_c || language == Wgsl => {
                let indent = scanner.span(1, |byte| byte == b' ');
                scanner.take(scanner.span(indent, is_word), Meta);
            }
            (b'<', _) if is_like_c && self.previous == "#include" => {
                let length = scanner.span(1, |byte| !b">\n".contains(&byte));
                scanner.take(length + usize::from(scanner.byte(length) == b'>'), Text);
            }
            (b'@', _) if is_script || language == Wgsl || scanner.starts_line() => {
                scanner.take(scanner.span(1, |byte| is_word(byte) || byte == b'.'), Meta);
            }
            (b'.', b'.') => scanner.skip(scanner.span(2, |byte| byte == b'.')),
            (b'-', b'>' | b'-') | (b':', b':') | (b'+', b'+') | (b'<', b'<') => scanner.skip(2),
            (b'(' | b'[' | b'{', _) => {
                self.open.push(byte);
                scanner.skip(1);
            }
            (b')' | b']' | b'}', _) => {
                self.open.pop_if(|open| byte == b'}' || *open != b'{');
                scanner.skip(1);
            }
            _ => scanner.skip(1),
        }
    }

    /// Whether a value must come next, so that `/` opens a pattern and `<` an element.
    fn expects_value(&self) -> bool {
        match self.previous.as_bytes() {
            [] => true,
            [byte] if !is_word(*byte) => !b")]}$<".contains(byte),
            _ => self.reserved == Some(Reserved::Always(Keyword)),
        }
    }

    fn number(&mut self) {
        let scanner = &mut *self.scanner;
        let is_hex = scanner.sees("0x") || scanner.sees("0X");
        // In Rust, `1..2` is a range, `1.max(2)` is a call and `pair.0.1` is two fields.
        let is_rust = self.language == Rust;
        let mut length = 1;
        loop {
            length = scanner.span(length, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let (last, next) = (scanner.byte(length - 1), scanner.byte(length + 1));
            let goes_on = match scanner.byte(length) {
                b'.' if is_rust && self.previous == "." => false,
                b'.' => next.is_ascii_digit() || next != b'.' && !(is_rust && is_word(next)),
                b'+' | b'-' => next.is_ascii_digit() && !is_hex && b"eE".contains(&last),
                _ => false,
            };
            if !goes_on {
                return scanner.take(length, Constant);
            }
            length += 1;
        }
    }

    /// Takes a name or a keyword, and says what it is if it is reserved.
    fn word(&mut self) -> Option<Reserved> {
        let is_script = self.is_script();
        let length = (self.scanner).span(1, |byte| is_word(byte) || is_script && byte == b'$');
        let (word, after) = self.scanner.rest().split_at(length);
        if length <= 2 && quoted::prefixed(self.scanner, self.language, word) {
            return None;
        }
        let is_macro = self.language == Rust && after.starts_with('!') && !after.starts_with("!=");
        if is_macro {
            let is_definition = word == "macro_rules";
            (self.scanner).take(length + 1, if is_definition { Keyword } else { Meta });
            return is_definition.then_some(Reserved::Defines(Meta));
        }
        let after = after.trim_start_matches(' ');
        let is_member = self.previous == "." && !(self.language == Rust && word == "await")
            || self.previous == "->" && self.language == C
            || word.starts_with('#');
        let reserved = (!is_member)
            .then(|| self.reserved_here(word, after))
            .flatten();
        let class = match reserved {
            Some(Reserved::Always(class)) => class,
            Some(_) => Keyword,
            None if is_member && self.is_call(after) => Function,
            None if is_member => Property,
            None => self.name(word, after),
        };
        self.scanner.take(length, class);
        reserved
    }

    fn reserved_here(&self, word: &str, after: &str) -> Option<Reserved> {
        let reserved = *self.vocabulary.get(word)?;
        let is_name = match reserved {
            Reserved::Soft => {
                let is_followed = |byte| is_word(byte) || b"\"'{[#".contains(&byte);
                let is_loop = word == "of" && self.reserved.is_none() && after.starts_with('(');
                let starts_late = self.language == Python && !self.scanner.starts_line();
                starts_late || !is_loop && !after.bytes().next().is_some_and(is_followed)
            }
            Reserved::Always(Type) if self.language == Python => after.starts_with('('),
            _ => false,
        };
        let is_key = self.is_script() && word != "default" && self.is_field(after);
        (!is_name && !is_key).then_some(reserved)
    }

    fn name(&self, word: &str, after: &str) -> TokenClass {
        if let Some(Reserved::Defines(class)) = self.reserved {
            return class;
        }
        if self.is_field(after) {
            return Property;
        }
        if vocabulary::is_shader_type(self.language, word) {
            return Type;
        }
        // In C, two names in a row declare something, and so do `name *name` and `name* name`.
        let is_declared_type = || {
            let spaced = &self.scanner.rest()[word.len()..];
            let is_pointer = spaced.starts_with("* ")
                || spaced.starts_with(" *")
                    && !spaced.starts_with(" * ")
                    && !spaced.starts_with(" *=");
            let declares = is_pointer || after.starts_with(|next: char| next.is_ascii_alphabetic());
            word.ends_with("_t") || declares && !self.previous.starts_with('#')
        };
        match by_letter_case(word) {
            Some(Type) if self.language == Hlsl && self.is_call(after) => Function,
            Some(class) => class,
            None if self.is_call(after) => Function,
            None if self.is_like_c() && is_declared_type() => Type,
            None => Plain,
        }
    }

    fn is_call(&self, after: &str) -> bool {
        after.starts_with('(') || after.starts_with("::<") && self.language == Rust
    }

    /// Whether the name before `after` is a field's, as in `{ x: 1 }`.
    fn is_field(&self, after: &str) -> bool {
        (after.starts_with(':') && !after.starts_with("::") || after.starts_with("?:"))
            && (self.is_script() || self.language == Rust)
            && self.open.last() == Some(&b'{')
            && matches!(self.previous, "{" | "," | ";" | "pub" | "readonly")
    }
}

fn nested_comment_length(text: &str) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        match text.as_bytes().get(at..at + 2) {
            Some(b"/*") => (at, depth) = (at + 2, depth + 1),
            Some(b"*/") => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    at
}

/// The length of a Rust attribute, whose strings may hold brackets.
fn attribute_length(text: &str) -> usize {
    let (mut depth, mut in_string, mut is_escaped) = (0, false, false);
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'[' if !in_string => depth += 1,
            b'!' => {}
            _ if depth == 0 => return at,
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            b']' if !in_string => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

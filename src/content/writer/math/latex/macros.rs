//! The macros that authors define. KaTeX counts expansions but not what they add, so a macro that
//! doubles its argument would fill the memory. These are expanded here, against a budget.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use katex::lexer::Lexer;
use katex::macros::{MacroContextInterface, MacroDefinition, MacroExpansion, MacroExpansionResult};
use katex::types::{ParseErrorKind, SourceLocation, Token};
use katex::{ParseError, Settings};

use crate::content::limits;
use crate::diagnostic::Problem;

pub type MacroResult = Result<MacroExpansionResult, ParseError>;

// The parser has no room for state of ours, and it drops the error of a macro.
thread_local! {
    static PARTS: Cell<usize> = const { Cell::new(0) };
    static TOKENS: Cell<usize> = const { Cell::new(0) };
    static REFUSAL: RefCell<Option<Problem>> = const { RefCell::new(None) };
}

/// The number of things in some LaTeX for which the parser may recurse.
pub fn count_parts(latex: &str) -> usize {
    let is_part = |c: &char| matches!(c, '\\' | '{' | '^' | '_' | '%' | '\u{300}'..='\u{36F}');
    latex.chars().filter(is_part).count()
}

pub fn too_many_parts() -> Problem {
    Problem::error(format!(
        "this formula passes the limit of {} commands, groups and scripts",
        limits::FORMULA_PARTS
    ))
    .hint("split it into several, or look for a macro that uses itself")
}

pub fn start_formula(latex: &str) {
    PARTS.set(count_parts(latex));
    TOKENS.set(0);
    REFUSAL.set(None);
}

pub fn take_refusal() -> Option<Problem> {
    REFUSAL.take()
}

/// Notes why a macro fails, and gives an error that makes the parser stop expanding it.
fn refuse(problem: Problem) -> ParseError {
    REFUSAL.set(REFUSAL.take().or(Some(problem)));
    ParseError::new(ParseErrorKind::MacroDefinitionMismatch)
}

fn spend(parts: usize, tokens: usize) -> Result<(), ParseError> {
    PARTS.set(PARTS.get() + parts);
    TOKENS.set(TOKENS.get() + tokens);
    if PARTS.get() > limits::FORMULA_PARTS {
        return Err(refuse(too_many_parts()));
    }
    if TOKENS.get() > limits::MACRO_TOKENS {
        let limit = limits::MACRO_TOKENS;
        let message = format!("this formula's macros pass the limit of {limit} symbols");
        let hint = "look for a macro that uses itself";
        return Err(refuse(Problem::error(message).hint(hint)));
    }
    Ok(())
}

/// Tokens are in reverse order throughout, as the parser keeps them.
struct AuthorMacro {
    name: String,
    body: MacroExpansion,
    /// The value of the first argument, if that is optional.
    default: Option<Vec<Token>>,
}

impl AuthorMacro {
    fn arguments(
        &self,
        input: &mut dyn MacroContextInterface,
    ) -> Result<Vec<Vec<Token>>, ParseError> {
        let delimiters = |index: usize| self.body.delimiters.as_ref()?.get(index);
        for expected in delimiters(0).into_iter().flatten() {
            if input.pop_token()?.text != *expected {
                return Err(ParseError::new(ParseErrorKind::MacroDefinitionMismatch));
            }
        }
        let argument = |index| match &self.default {
            Some(default) if index == 0 => Ok(optional(input)?.unwrap_or_else(|| default.clone())),
            _ => Ok(input.consume_arg(delimiters(index + 1))?.tokens),
        };
        (0..self.body.num_args).map(argument).collect()
    }

    fn expand(&self, input: &mut dyn MacroContextInterface) -> MacroResult {
        let arguments = self.arguments(input).map_err(|_| {
            let (name, count) = (&self.name, self.body.num_args);
            let message = format!("cannot read this formula: `{name}` lacks an argument");
            refuse(Problem::error(message).hint(format!("it takes {count}, each in braces")))
        })?;
        // The parser reads a length such as `#1em` only if all of it comes from one text.
        let first = arguments
            .iter()
            .flatten()
            .find_map(|token| token.loc.as_ref());
        let nowhere = first.map(|first| SourceLocation::new(first.input_arc(), 0, 0));
        let mut is_used = vec![false; arguments.len()];
        let mut tokens = Vec::new();
        let mut body = self.body.tokens.iter().rev().peekable();
        while let Some(token) = body.next() {
            let next = body.peek().copied().filter(|_| token.text == "#");
            let number = next.and_then(|next| next.text.parse::<usize>().ok());
            if let Some(number) = number.filter(|number| (1..=arguments.len()).contains(number)) {
                body.next();
                let argument = &arguments[number - 1];
                let is_copy = std::mem::replace(&mut is_used[number - 1], true);
                let parts = argument.iter().map(|token| count_parts(&token.text));
                spend(if is_copy { parts.sum() } else { 0 }, argument.len())?;
                tokens.extend(argument.iter().rev().cloned());
                continue;
            }
            if next.is_some_and(|next| next.text == "#") {
                body.next();
            }
            spend(count_parts(&token.text), 1)?;
            let loc = nowhere.clone().or_else(|| token.loc.clone());
            tokens.push(Token {
                loc,
                ..token.clone()
            });
        }
        tokens.reverse();
        Ok(result(tokens))
    }
}

pub fn result(tokens: Vec<Token>) -> MacroExpansionResult {
    MacroExpansionResult::Expansion(MacroExpansion {
        tokens,
        ..MacroExpansion::default()
    })
}

/// Makes a definition that is expanded against the budget.
pub fn budgeted(
    name: &str,
    mut body: MacroExpansion,
    default: Option<Vec<Token>>,
) -> MacroDefinition {
    // Its offsets mean nothing in the formulas that will use it.
    let nowhere = SourceLocation::from_str("", 0, 0);
    for token in &mut body.tokens {
        token.loc = Some(nowhere.clone());
    }
    let name = name.to_owned();
    let definition = AuthorMacro {
        name,
        body,
        default,
    };
    MacroDefinition::Function(Arc::new(move |input| definition.expand(input)))
}

/// Reads an argument in square brackets, if one follows.
pub fn optional(input: &mut dyn MacroContextInterface) -> Result<Option<Vec<Token>>, ParseError> {
    if !skip(input, "[")? {
        return Ok(None);
    }
    Ok(Some(input.consume_arg(Some(&vec!["]".to_owned()]))?.tokens))
}

fn skip(input: &mut dyn MacroContextInterface, text: &str) -> Result<bool, ParseError> {
    input.consume_spaces()?;
    let is_next = input.future_mut()?.text == text;
    if is_next {
        input.pop_token()?;
    }
    Ok(is_next)
}

pub fn text_of(tokens: &[Token]) -> String {
    tokens.iter().rev().map(Token::text).collect()
}

/// How a command such as `\newcommand` treats what it defines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Defining {
    ForPage,
    ForGroup,
    IfUnknown,
}

/// Carries out `\newcommand{\name}[count][default]{body}` and its kin.
pub fn new_command(input: &mut dyn MacroContextInterface, how: Defining) -> MacroResult {
    let malformed = || {
        let problem = Problem::error("cannot read this formula: a definition is malformed");
        refuse(problem.hint("one is like `\\newcommand{\\half}[1]{\\frac{#1}{2}}`"))
    };
    let mut read = || {
        skip(input, "*").ok()?;
        let name = text_of(&input.consume_arg(None).ok()?.tokens);
        let count = optional(input)
            .ok()?
            .map_or("0".to_owned(), |count| text_of(&count));
        let default = optional(input).ok()?;
        let body = MacroExpansion {
            num_args: count.trim().parse().ok().filter(|&count| count <= 9)?,
            tokens: input.consume_arg(None).ok()?.tokens,
            ..MacroExpansion::default()
        };
        Some((name.trim().to_owned(), body, default))
    };
    let (name, body, default) = read().ok_or_else(malformed)?;
    if how != Defining::IfUnknown || !input.is_defined(&name) {
        let definition = Some(budgeted(&name, body, default));
        input
            .macros_mut()
            .set(&name, definition, how != Defining::ForGroup);
    }
    Ok(MacroExpansionResult::Empty)
}

/// The command, the definition and the number of arguments of a line of `[math.macros]`.
pub fn of_site(name: &str, body: &str) -> Result<(String, MacroDefinition, usize), Problem> {
    let word = name.strip_prefix('\\').unwrap_or(name);
    if word.is_empty() || !word.chars().all(|c| c.is_ascii_alphabetic() || c == '@') {
        let problem = Problem::error(format!("`{name}` cannot be the name of a macro"));
        return Err(problem.hint("use only the letters a to z and A to Z"));
    }
    let fault =
        |what: &str, hint: &str| Problem::error(format!("the macro `{word}` {what}")).hint(hint);
    if body.len() > limits::FORMULA_BYTES || count_parts(body) > limits::FORMULA_PARTS {
        return Err(fault("is longer than a formula may be", "shorten it"));
    }
    // TOML reads the `\t` of `"\times"` as a tab. A line feed may be meant, unless a word follows it.
    let is_escape = |(at, c): (usize, char)| {
        let is_in_word = body[at + c.len_utf8()..].starts_with(|c: char| c.is_ascii_lowercase());
        c.is_control() && (!matches!(c, '\n' | '\r' | '\t') || is_in_word && (c != '\n' || at == 0))
    };
    let unreadable = || {
        fault(
            "holds a control character",
            "in double quotes, TOML reads `\\t`, `\\f` and the like as such: use single quotes",
        )
    };
    if body.char_indices().any(is_escape) {
        return Err(unreadable());
    }
    let settings = Settings::default();
    let mut lexer = Lexer::new(Arc::from(body), &settings);
    let (mut expansion, mut depth) = (MacroExpansion::default(), 0);
    loop {
        let token = lexer.lex().map_err(|_| {
            fault(
                "has a character that LaTeX cannot read",
                "look for a backslash at its end",
            )
        })?;
        let follows_hash = expansion.tokens.last().is_some_and(|last| last.text == "#");
        match token.text() {
            "EOF" => break,
            "{" => depth += 1,
            "}" if depth == 0 => {
                return Err(fault(
                    "has a `}` that no `{` opens",
                    "remove it, or write `\\}` for the sign",
                ));
            }
            "}" => depth -= 1,
            digit if follows_hash && !is_in_colour(&expansion.tokens) => {
                expansion.num_args = expansion.num_args.max(digit.parse().unwrap_or(0));
            }
            _ => {}
        }
        expansion.tokens.push(token);
    }
    if depth > 0 {
        return Err(fault(
            "has a `{` that is never closed",
            "add a `}`, or write `\\{` for the sign",
        ));
    }
    expansion.tokens.reverse();
    let (command, arguments) = (format!("\\{word}"), expansion.num_args);
    let definition = budgeted(&command, expansion, None);
    Ok((command, definition, arguments))
}

/// Whether tokens in reading order end with `##`, which stands for the `#` of a colour.
fn is_in_colour(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .rev()
        .take_while(|token| token.text == "#")
        .count()
        % 2
        == 0
}

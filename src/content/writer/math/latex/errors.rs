//! Puts the parser's errors in an author's words.

use katex::ParseError;
use katex::macro_expander::MacroMap;
use katex::macros::builtins::BUILTIN_MACROS;
use katex::symbols::Mode;
use katex::types::ParseErrorKind as Kind;

use super::grammar::{GRAMMAR, UNTRUSTED};
use super::macros::too_many_parts;
use crate::diagnostic::{Problem, nearest};

const GENERAL_HINT: &str = "math is LaTeX; for a dollar sign in prose, write `\\$`";

pub fn explain(error: &ParseError, macros: &MacroMap) -> Problem {
    let fault = |message: &str, hint: &str| {
        Problem::error(format!("cannot read this formula: {message}")).hint(hint)
    };
    let is_known = |mode, name| GRAMMAR.symbols.contains(mode, name);
    match &*error.kind {
        Kind::UndefinedControlSequence { name } if UNTRUSTED.contains(&name.as_str()) => fault(
            &format!("`{name}` is not allowed"),
            "a formula cannot hold links, images or HTML; put them in the text beside it",
        ),
        Kind::UndefinedControlSequence { name } if is_known(Mode::Math, name) => fault(
            &format!("`{name}` cannot stand in text"),
            &format!("write `${name}$` there"),
        ),
        Kind::UndefinedControlSequence { name } if is_known(Mode::Text, name) => fault(
            &format!("`{name}` can stand only in text"),
            &format!("write `\\text{{{name}}}`"),
        ),
        Kind::UndefinedControlSequence { name } => {
            let hint = match similar_command(name, macros) {
                Some(known) => format!("did you mean `{known}`?"),
                None => "define it under `[math.macros]` in playdoc.toml, or with `\\newcommand`"
                    .to_owned(),
            };
            fault(&format!("there is no command `{name}`"), &hint)
        }
        Kind::NoSuchEnvironment { name } => fault(
            &format!("there is no environment `{name}`"),
            "the usual ones are `equation`, `align`, `cases`, `pmatrix` and `array`",
        )
        .suggest(name, GRAMMAR.environments.keys().map(String::as_str)),
        Kind::ExpectedToken { expected, found } => match (expected.as_str(), found.as_str()) {
            (_, "&") => fault(
                "`&` stands outside a table",
                "put the rows in `\\begin{aligned}` and `\\end{aligned}`, or write `\\&` for the sign",
            ),
            (_, sign @ "#") => fault(
                &format!("`{sign}` cannot stand here"),
                &format!("write `\\{sign}` for the sign"),
            ),
            ("EOF", "}") => fault(
                "this `}` closes nothing",
                "remove it, or write `\\}` for the sign",
            ),
            ("EOF", "\\right") => fault(
                "this `\\right` has no `\\left`",
                "put `\\left.` before it, in the same group and cell",
            ),
            ("EOF", _) => fault(&format!("`{found}` cannot stand here"), GENERAL_HINT),
            ("\\right", _) => fault(
                "a `\\left` has no `\\right`",
                "end it with `\\right.`, in the same group and cell",
            ),
            _ => fault(
                &format!("a `{expected}` is missing"),
                "close each group; a `%` hides the rest of its line, so write `\\%` for the sign",
            ),
        },
        Kind::UnexpectedEndOfMacroArgument { .. } | Kind::ExtraCloseBrace => fault(
            "an argument is missing, or is never closed",
            "give each command all its arguments in braces, as in `\\frac{1}{2}`",
        ),
        Kind::ExpectedArrayDelimiter { found } if found == "EOF" => fault(
            "a `\\begin` has no `\\end`",
            "end each environment with its own name",
        ),
        Kind::DoubleSuperscript | Kind::DoubleSubscript => fault(
            "two scripts have the same place",
            "group them with braces, as in `x^{a^b}` or `{x^a}^b`",
        ),
        Kind::ExpectedGroupAfterSymbol { symbol } => fault(
            &format!("nothing follows `{symbol}`"),
            "give it a letter, or a group in braces",
        ),
        Kind::FunctionDisallowedInMode {
            func,
            mode: Mode::Text,
        } => fault(
            &format!("`{func}` cannot stand in text"),
            "put that part between `$` signs",
        ),
        Kind::InvalidDelimiterAfter { function, .. }
        | Kind::InvalidDelimiterTypeAfter { function } => fault(
            &format!("what follows `{function}` is no delimiter"),
            "use one such as `(`, `[`, `\\{` or `|`, or `.` for none",
        ),
        Kind::InvalidColor { color } => fault(
            &format!("`{color}` is no colour"),
            "use a name such as `teal`, or a code such as `#ff8800`",
        ),
        // KaTeX's words for this hold a dump of its tree.
        Kind::InvalidEnvironmentName { .. } => fault(
            "this is no name of an environment",
            "one is like `\\begin{align}`",
        ),
        Kind::MacroTooManyExpansions => too_many_parts(),
        other => fault(other.to_string().trim_end_matches('.'), GENERAL_HINT),
    }
}

/// The command that `name` is most likely a misspelling of.
fn similar_command(name: &str, macros: &MacroMap) -> Option<String> {
    // The symbols cannot be listed, so each spelling that is one slip away is looked up.
    let letters = || {
        ('a'..='z')
            .chain('A'..='Z')
            .map(String::from)
            .chain([String::new()])
    };
    let is_word = name.len() <= 30 && name.is_ascii();
    let offsets = (1..=name.len()).filter(|_| is_word);
    let slips = offsets.flat_map(|at| {
        let (head, tail) = name.split_at(at);
        let swapped =
            (tail.len() > 1).then(|| [head, &tail[1..2], &tail[..1], &tail[2..]].concat());
        let changed = letters().flat_map(move |letter| {
            [tail, tail.get(1..).unwrap_or("")].map(|tail| [head, &letter, tail].concat())
        });
        changed.chain(swapped)
    });
    let symbols: Vec<String> = slips
        .filter(|slip| GRAMMAR.symbols.contains(Mode::Math, slip))
        .collect();
    let defined = GRAMMAR
        .functions
        .keys()
        .chain(macros.keys())
        .chain(&symbols);
    let commands = defined
        .map(String::as_str)
        .chain(BUILTIN_MACROS.keys().copied());
    let is_near = |command: &&str| {
        !command.contains('@') && strsim::osa_distance(name, command) <= name.len().div_ceil(6)
    };
    // A name of a letter or two is near too many others for a guess to help.
    nearest(
        name,
        commands
            .filter(|_| name.len() > 3 && is_word)
            .filter(is_near),
    )
    .map(str::to_owned)
}

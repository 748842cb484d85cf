//! Reads LaTeX into KaTeX's tree, with the site's macros and the commands that KaTeX lacks.

mod arguments;
mod errors;
mod extras;
mod grammar;
mod macros;

use std::collections::BTreeMap;
use std::ops::Range;

use katex::macro_expander::MacroMap;
use katex::macros::MacroDefinition;
use katex::parser::Parser;
use katex::parser::parse_node::AnyParseNode as Node;
use katex::types::ParseErrorKind;
use katex::{ParseError, Settings};

use crate::diagnostic::Problem;
pub use grammar::{GRAMMAR, added_command};
pub use macros::{count_parts, too_many_parts};

/// KaTeX's own macros may expand this often in one formula. Most take several steps, and the limit
/// on a formula's parts is meant to be reached first.
const EXPANSIONS: usize = 40_000;

/// An error's offset may be into the text of one of KaTeX's macros, and does not say so. A formula
/// is read behind this many spaces, which is more than any of those texts has bytes.
const INDENT: usize = 512;

/// What is wrong with a formula, and which of its bytes are to blame, if that is known.
pub struct FormulaFault {
    pub problem: Problem,
    pub range: Option<Range<usize>>,
}

impl From<Problem> for FormulaFault {
    fn from(problem: Problem) -> Self {
        let range = None;
        Self { problem, range }
    }
}

/// Reads the formulas of one page, and keeps the macros that they define for the later ones.
pub struct LatexReader {
    settings: Settings,
}

impl LatexReader {
    pub fn new(site_macros: &BTreeMap<String, String>, follows_mathjax: bool) -> Self {
        let mut table = extras::macros(follows_mathjax);
        for (name, body) in site_macros {
            // A macro that cannot be read is reported once, at its line of the settings.
            if let Ok((name, definition, _)) = macros::of_site(name, body) {
                table.insert(name, definition);
            }
        }
        let settings = Settings {
            // This allows `align` and its kin in any formula. It changes nothing else in the tree.
            display_mode: true,
            global_group: follows_mathjax,
            max_expand: EXPANSIONS,
            macros: table.into(),
            ..Settings::default()
        };
        Self { settings }
    }

    pub fn read(&mut self, latex: &str, displayed: bool) -> Result<Vec<Node>, FormulaFault> {
        let limits = if displayed { "\\limits" } else { "\\nolimits" };
        let limits = MacroDefinition::StaticStr(limits);
        self.macros().insert("\\displaylimits".to_owned(), limits);
        let (tree, refusal) = self.parse(latex);
        if let Some(problem) = refusal {
            return Err(problem.into());
        }
        tree.or_else(|error| {
            let second = arguments::add_braces(latex).map(|braced| self.parse(&braced));
            if let Some((Ok(tree), None)) = second {
                return Ok(tree);
            }
            let start = error.position().and_then(|at| at.checked_sub(INDENT));
            let range = start.zip(error.length().filter(|&length| length > 0));
            Err(FormulaFault {
                problem: errors::explain(&error, self.macros()),
                range: range.map(|(start, length)| start..start + length),
            })
        })
    }

    /// Says what is wrong with one of the site's macros. It may be a fragment, such as `\left(`, so
    /// only the faults that no formula could make up for count.
    pub fn check_macro(&mut self, name: &str, body: &str) -> Result<(), Problem> {
        let (name, _, arguments) = macros::of_site(name, body)?;
        match self.parse(&(name + &"{x}".repeat(arguments))) {
            (_, Some(refusal)) if refusal.message.contains("limit") => Err(refusal),
            (Err(error), None)
                if matches!(*error.kind, ParseErrorKind::UndefinedControlSequence { .. }) =>
            {
                Err(errors::explain(&error, self.macros()))
            }
            _ => Ok(()),
        }
    }

    /// The parser's answer, and the problem of a macro that could not be expanded, which it hides.
    fn parse(&mut self, latex: &str) -> (Result<Vec<Node>, ParseError>, Option<Problem>) {
        macros::start_formula(latex);
        let indented = " ".repeat(INDENT) + latex;
        let tree = Parser::new(&indented, &self.settings, &GRAMMAR).parse();
        self.macros().remove("\\current@color");
        (tree, macros::take_refusal())
    }

    fn macros(&mut self) -> &mut MacroMap {
        self.settings.macros.get_mut()
    }
}

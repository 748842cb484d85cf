//! Converts LaTeX to MathML. KaTeX's parser reads it, in `latex`, and `mathml` writes the tree.

mod latex;
mod mathml;
mod write;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::config::Config;
use crate::content::dialect::Dialect;
use crate::content::limits;
use crate::diagnostic::Problem;
use latex::{FormulaFault, LatexReader};
use mathml::Typesetter;

/// The parser and the typesetter recurse for each part of a formula. This much stack is ample for one, in bytes.
const STACK_PER_PART: usize = 128 << 10;

/// Formulas with more parts are converted on a thread with a stack to match.
const PARTS_ON_OWN_STACK: usize = 8;

/// Converts the formulas of one page, and counts its equations.
#[derive(Default)]
pub struct MathConverter {
    /// It is made for the first formula, so that a page with none pays nothing.
    reader: Option<LatexReader>,
    /// Whether the page may have defined a macro, which can make a formula deeper than it looks.
    has_definitions: bool,
    equations: usize,
}

impl MathConverter {
    /// The HTML of one formula, and what the typesetter gathered. The caller gives problems their place.
    fn convert(
        &mut self,
        latex: &str,
        displayed: bool,
        macros: &BTreeMap<String, String>,
        dialect: Dialect,
    ) -> Result<(String, Typesetter), FormulaFault> {
        if latex.len() > limits::FORMULA_BYTES {
            let message = format!(
                "this formula passes the limit of {} KiB",
                limits::FORMULA_BYTES >> 10
            );
            return Err(Problem::error(message).hint("split it into several").into());
        }
        let parts = latex::count_parts(latex);
        if parts > limits::FORMULA_PARTS {
            return Err(latex::too_many_parts().into());
        }
        let defines = ["def", "let", "command", "Declare"]
            .iter()
            .any(|word| latex.contains(word));
        self.has_definitions |= defines;
        let may_grow = self.has_definitions || !macros.is_empty() && parts > 0;
        let reader = self
            .reader
            .get_or_insert_with(|| LatexReader::new(macros, dialect.follows_mathjax()));
        let mut typesetter = Typesetter::new(self.equations, dialect.numbers_environments());
        let html = with_stack_for(
            if may_grow {
                limits::FORMULA_PARTS
            } else {
                parts
            },
            || {
                let tree = reader.read(latex, displayed)?;
                Ok::<_, FormulaFault>(typesetter.formula(&tree, displayed))
            },
        )??;
        if let Some(error) = typesetter
            .problems
            .iter()
            .find(|problem| problem.is_error())
        {
            return Err(error.clone().into());
        }
        self.equations = typesetter.equations;
        Ok((html, typesetter))
    }
}

/// The problems of `[math.macros]`, each at its line.
pub fn check_macros(config: &Config) -> Vec<Problem> {
    let macros = &config.math.macros;
    if macros.is_empty() {
        return Vec::new();
    }
    let mut reader = LatexReader::new(macros, false);
    let check = |(name, body): (&String, &String)| {
        let checked = with_stack_for(limits::FORMULA_PARTS, || reader.check_macro(name, body));
        let mut problem = checked.flatten().err()?.breakable();
        problem.message = problem
            .message
            .replace("this formula", &format!("the macro `{name}`"));
        Some(config.locate(problem, &["math", "macros", name]))
    };
    macros.iter().filter_map(check).collect()
}

/// Does some work on a stack that is deep enough for a formula of so many parts.
fn with_stack_for<T: Send>(parts: usize, work: impl FnOnce() -> T + Send) -> Result<T, Problem> {
    let done = if parts <= PARTS_ON_OWN_STACK {
        without_panic(work)
    } else {
        std::thread::scope(|scope| {
            let builder = std::thread::Builder::new().stack_size((parts + 8) * STACK_PER_PART);
            let thread = builder
                .spawn_scoped(scope, || without_panic(work))
                .map_err(|error| {
                    Problem::error(format!("cannot start a thread for this formula: {error}"))
                        .hint("allow playdoc more memory")
                })?;
            Ok::<_, Problem>(thread.join().ok().flatten())
        })?
    };
    done.ok_or_else(|| {
        Problem::error("cannot read this formula: this combination of commands is not supported")
            .hint("write it another way")
    })
}

/// The parser panics on some odd input, such as a `\verb` between two accented letters. That is a
/// problem with the formula, so the panic is neither printed nor passed on.
fn without_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !QUIET.get() {
                print(info);
            }
        }));
    });
    QUIET.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    QUIET.set(false);
    result.ok()
}

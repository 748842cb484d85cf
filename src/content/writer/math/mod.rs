//! Converts LaTeX to MathML.

mod cells;
mod latex;
mod operators;
mod style;
mod write;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use math_core::{LatexToMathML, MathDisplay};

use crate::content::limits;
use crate::diagnostic::Problem;
use style::{Formula, restyle};

/// The converter recurses for each part of a formula. This much stack is ample for one, in bytes.
const STACK_PER_PART: usize = 96 << 10;

/// Formulas with more parts are converted on a thread with a stack to match.
const PARTS_ON_OWN_STACK: usize = 12;

const UNSUPPORTED: &str = "this combination of commands is not supported";

/// Numbers a page's equations and remembers their labels.
#[derive(Default)]
pub struct MathConverter(LatexToMathML);

impl MathConverter {
    /// Converts one formula. The caller gives the problem its place.
    pub fn convert(&mut self, latex: &str, displayed: bool) -> Result<Formula, Problem> {
        let parts = latex.bytes().filter(|byte| b"\\{^_".contains(byte)).count();
        if parts > limits::FORMULA_PARTS {
            return Err(Problem::error(format!(
                "this formula passes the limit of {} commands, groups and scripts",
                limits::FORMULA_PARTS
            ))
            .hint("split it into several"));
        }
        let display = if displayed {
            MathDisplay::Block
        } else {
            MathDisplay::Inline
        };
        let latex = operators::mark_names(&cells::confine_declarations(latex));
        let mut convert = || {
            without_panic(|| self.0.convert_with_global_state(&latex, display))
                .ok_or(UNSUPPORTED)?
                .map_err(|error| error.error_message())
        };
        let converted = if parts <= PARTS_ON_OWN_STACK {
            convert()
        } else {
            std::thread::scope(|scope| {
                let builder = std::thread::Builder::new().stack_size((parts + 8) * STACK_PER_PART);
                let thread = builder
                    .spawn_scoped(scope, convert)
                    .map_err(|error| error.to_string())?;
                thread
                    .join()
                    .unwrap_or_else(|_| Err(UNSUPPORTED.to_owned()))
            })
        };
        let converted = converted.map_err(|message| {
            Problem::error(format!(
                "cannot read this formula: {}",
                message.trim_end_matches('.')
            ))
            .hint("math is LaTeX; for a dollar sign in prose, write `\\$`")
        })?;
        if converted.warnings.has_undefined_references() {
            return Err(Problem::error(
                "this formula refers to a label that no equation above it has",
            )
            .hint("put `\\label{name}` in a numbered equation earlier in the page"));
        }
        Ok(restyle(&operators::escape_names(&converted.mathml)))
    }
}

/// The converter panics on some odd input, such as `&` inside a group. That is a problem with the
/// formula, so the panic is neither printed nor passed on.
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

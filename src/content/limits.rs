//! The limits on one page, which keep its time and memory bounded. docs/content/reference/limits.md states them.

/// A page's own file may have this many bytes.
pub const PAGE_BYTES: usize = 4 << 20;

/// A page's includes and diffs may add this many bytes to it, at every depth together.
pub const INCLUDED_BYTES: usize = 4 << 20;

/// A page's includes and diffs may read this many files, at every depth together. The limit on
/// bytes would not stop empty files.
pub const INCLUDES: usize = 10_000;

/// Includes may lie this deep within each other.
pub const INCLUDE_DEPTH: usize = 16;

/// Markdown elements may lie this deep within each other. A list and its item take two levels.
pub const NESTING: usize = 100;

/// A page may leave this many scripts, comments and the like unclosed. It is read again after each.
pub const UNCLOSED: usize = 30;

/// A page may have this many `{{#demo}}` directives. Each may run its demo to draw a poster.
pub const DEMOS: usize = 1000;

/// A page's demos may be played for this many seconds in all, for their posters and plots.
pub const POSTER_SECONDS: f64 = 6000.0;

/// A plot may show this many values, each with a pattern of dashes that can be told from the rest.
pub const PLOT_VALUES: usize = 5;

/// A plot's window may be this many seconds long. A run keeps no more of its past.
pub const PLOT_SECONDS: std::ops::RangeInclusive<f64> = 0.1..=600.0;

/// Demos, galleries, controls, values and plots may add this many bytes of HTML to a page.
pub const EMBEDDED_BYTES: usize = 32 << 20;

/// One directive may have this many bytes.
pub const DIRECTIVE_BYTES: usize = 4096;

/// One formula may have this many commands, groups, subscripts and superscripts, counting those that
/// its macros add.
pub const FORMULA_PARTS: usize = 2000;

/// One formula, or one macro, may have this many bytes.
pub const FORMULA_BYTES: usize = 32 << 10;

/// The macros of one formula may give this many symbols in all, at every step of their expansion.
pub const MACRO_TOKENS: usize = 100_000;

/// A table in a formula may have this many cells, counting those that a short row lacks.
pub const FORMULA_CELLS: usize = 20_000;

/// A space or a rule in a formula may be this many ems long.
pub const FORMULA_EMS: f64 = 1000.0;

/// A formula that nests this deep gets a warning. Browsers flatten markup at about 500 levels.
pub const FORMULA_DEPTH: usize = 150;

/// A page may have this many diagrams drawn. Each starts a process.
pub const DIAGRAMS: usize = 100;

/// A page's front matter may have this many bytes.
pub const FRONT_BYTES: usize = 64 << 10;

/// Lists and maps may lie this deep within each other in front matter.
pub const FRONT_DEPTH: usize = 32;

/// YAML aliases may repeat this many values in all.
pub const ALIASED_VALUES: usize = 10_000;

/// This many problems are listed for one page. The rest are only counted.
pub const PROBLEMS: usize = 500;

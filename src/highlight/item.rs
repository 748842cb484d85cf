//! A named part of a source file, which an include can select.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// The names of the enclosing items and its own, joined by `::`.
    pub path: String,
    /// A member of `impl Trait for Type` also has the path `<Type as Trait>::member`, and a
    /// function that could be overloaded has one with its parameters' types, as in `add(int, int)`.
    pub qualified: Option<String>,
    /// The lines of the item, counted from 0, with the comments and attributes directly above it.
    pub lines: RangeInclusive<usize>,
    /// Whether it is a field or local variable, which gives way to a function or type of that name.
    pub minor: bool,
}

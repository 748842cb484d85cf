//! The playdoc command.

fn main() {}

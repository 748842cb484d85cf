//! Syntax highlighting at build time.

//! The theme, and every file that is rendered through it.

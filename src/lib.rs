//! The playdoc generator. Its interface is the command line: nothing in this library is stable.
#![doc(hidden)]

pub mod book;
pub mod build;
pub mod check;
pub mod cli;
pub mod config;
pub mod content;
pub mod demo;
pub mod diagnostic;
pub mod highlight;
pub mod output;
pub mod render;
pub mod scaffold;
pub mod serve;
pub mod source;
pub mod terminal;
pub mod url;

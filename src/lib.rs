//! The playdoc generator. Its interface is the command line, and docs/content/reference/architecture.md is its map.

mod browser;
mod build;
mod check;
mod cli;
mod config;
mod content;
mod demo;
mod diagnostic;
mod diagram;
mod highlight;
mod html;
mod javascript;
mod literal;
mod mdbook;
mod output;
mod pdf;
mod posters;
mod render;
mod scaffold;
mod search;
mod serve;
mod source;
mod stage;
mod terminal;
mod text;
mod theme;
mod url;

pub use cli::run;

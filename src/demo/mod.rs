//! Turns the folders in `demos/` into demos that are ready to embed.
//!
//! `pipeline` takes each through these steps in turn: `discover` reads its folder, `compile` has
//! cargo make its wasm, `arena`, `frame` or `shader` readies it for a page, and `bundle` zips it.
//! Each stage of a demo goes through them as a demo of its own, and is compiled from a `derived` copy.

mod agenda;
mod arena;
mod assemble;
mod asset;
pub mod bundle;
mod cache;
mod cargo;
mod compile;
pub mod declaration;
mod declared_files;
mod derived;
mod discover;
mod editable;
pub mod exercise;
mod frame;
mod markup;
mod model;
mod origins;
mod pipeline;
mod reuse;
mod shader;
mod shown;
mod site;
mod staged;
mod stamps;
pub mod testing;
mod tree;
mod words;

pub use agenda::Agenda;
pub use arena::vendored;
pub use asset::Asset;
pub use cargo::{Profile, children, progress, status};
pub use declaration::{Declaration, Poster, PosterRequest};
pub use discover::{is_valid_name, key, key_file};
pub use editable::EditableFile;
pub use frame::Frame;
pub use model::{Demo, DemoKind};
pub use pipeline::build;
pub use shader::Shader;
pub use shown::MAX_SHOWN_BYTES;
pub use site::Demos;
pub use words::DemoWords;

/// The folder of a site that holds one folder for each demo.
pub const FOLDER: &str = "demos";

//! The two ways in which cargo compiles a demo. The settings are passed on the command line, so
//! that no site has to carry them.

/// The `playdoc` profile.
const SMALL: [&str; 10] = [
    "inherits='release'",
    "opt-level='z'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "debug=false",
    "incremental=false",
    // wasm-bindgen reads sections that a full strip removes. It drops them itself afterwards.
    "strip='debuginfo'",
    "build-override.opt-level=0",
    "build-override.codegen-units=256",
];

/// What `playdoc-preview` changes. None of it changes what a demo does: overflow checks and debug
/// assertions stay off, and Rust's float arithmetic is the same at every level.
const QUICK: [&str; 5] = [
    "inherits='playdoc'",
    "opt-level=1",
    "lto='off'",
    "codegen-units=256",
    "incremental=true",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// The least for readers to download. Every edit optimises the whole program again.
    Small,
    /// The shortest wait after an edit.
    Quick,
}

impl Profile {
    /// Cargo keeps each profile's files in a folder of this name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "playdoc",
            Self::Quick => "playdoc-preview",
        }
    }

    /// The arguments that have cargo use it.
    pub fn arguments(self) -> impl Iterator<Item = String> {
        let small = SMALL.map(|setting| (Self::Small, setting));
        let quick = QUICK.map(|setting| (Self::Quick, setting));
        let settings = small.into_iter().chain(quick);
        settings
            .map(|(profile, setting)| format!("--config=profile.{}.{setting}", profile.name()))
            .chain([format!("--profile={}", self.name())])
    }
}

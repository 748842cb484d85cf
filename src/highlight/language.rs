//! The languages that are highlighted, and the names they go by.

use super::{Token, lexers, syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    JavaScript,
    TypeScript,
    Tsx,
    Html,
    Css,
    Toml,
    Json,
    Yaml,
    Shell,
    Python,
    C,
    Glsl,
    Wgsl,
    Diff,
    /// Shell commands after `$ ` prompts, among their output.
    Console,
}

/// Fence names and file extensions, in the order of the enum. The first is the proper name.
pub(super) const NAMES: [(Language, &[&str]); 16] = [
    (Language::Rust, &["rust", "rs"]),
    (
        Language::JavaScript,
        &["javascript", "js", "mjs", "cjs", "jsx"],
    ),
    (Language::TypeScript, &["typescript", "ts", "mts", "cts"]),
    (Language::Tsx, &["tsx"]),
    (Language::Html, &["html", "htm", "svg", "xml"]),
    (Language::Css, &["css"]),
    (Language::Toml, &["toml"]),
    (Language::Json, &["json", "jsonc"]),
    (Language::Yaml, &["yaml", "yml"]),
    (Language::Shell, &["shell", "sh", "bash", "zsh"]),
    (Language::Python, &["python", "py"]),
    (Language::C, &["c", "h"]),
    (Language::Glsl, &["glsl", "vert", "frag", "comp"]),
    (Language::Wgsl, &["wgsl"]),
    (Language::Diff, &["diff", "patch"]),
    (Language::Console, &["console", "shell-session"]),
];

impl Language {
    /// The language with this fence name or file extension, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        NAMES
            .iter()
            .find(|(_, names)| names.iter().any(|known| known.eq_ignore_ascii_case(name)))
            .map(|&(language, _)| language)
    }

    pub fn of_file(path: &str) -> Option<Self> {
        if path.ends_with("Cargo.lock") {
            return Some(Self::Toml);
        }
        Self::named(path.rsplit_once('.')?.1)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1[0]
    }

    pub(super) fn tokenize(self, code: &str, tokens: &mut Vec<Token>) {
        match self {
            Self::Wgsl => lexers::wgsl(code, tokens),
            Self::Diff => lexers::diff(code, tokens),
            Self::Console => lexers::console(code, tokens),
            _ => syntax::tokenize(self, code, tokens),
        }
    }

    /// Adds the tokens of `code[range]`, which is in this language while the rest is not.
    pub(super) fn tokenize_within(
        self,
        code: &str,
        range: std::ops::Range<usize>,
        tokens: &mut Vec<Token>,
    ) {
        let (first, offset) = (tokens.len(), range.start);
        self.tokenize(code.get(range).unwrap_or_default(), tokens);
        for (range, _) in &mut tokens[first..] {
            *range = range.start + offset..range.end + offset;
        }
    }

    pub(super) fn grammar(self) -> Option<tree_sitter::Language> {
        let grammar = match self {
            Self::Rust => tree_sitter_rust::LANGUAGE,
            Self::JavaScript => tree_sitter_javascript::LANGUAGE,
            Self::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
            Self::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
            Self::Html => tree_sitter_html::LANGUAGE,
            Self::Css => tree_sitter_css::LANGUAGE,
            Self::Toml => tree_sitter_toml_ng::LANGUAGE,
            Self::Json => tree_sitter_json::LANGUAGE,
            Self::Yaml => tree_sitter_yaml::LANGUAGE,
            Self::Shell => tree_sitter_bash::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Glsl => tree_sitter_glsl::LANGUAGE_GLSL,
            Self::Wgsl | Self::Diff | Self::Console => return None,
        };
        Some(grammar.into())
    }
}

//! The languages that are highlighted, and the names they go by.

use super::library::LibrarySyntax;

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
    Hlsl,
    Wgsl,
    Diff,
    /// A terminal session, in which shell commands follow `$ ` prompts among their output.
    Console,
    /// Any language that has no lexer here.
    Library(LibrarySyntax),
}

/// The fence names and file extensions of each language that has a lexer. The first name is the one
/// that `data-lang` shows.
pub(super) const NAMES: [(Language, &[&str]); 17] = [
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
    (Language::Hlsl, &["hlsl", "hlsli", "fx", "cginc"]),
    (Language::Wgsl, &["wgsl"]),
    (Language::Diff, &["diff", "patch"]),
    (Language::Console, &["console", "shell-session"]),
];

impl Language {
    /// The language with this fence name or file extension, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::lexed(name).or_else(|| LibrarySyntax::named(name).map(Self::Library))
    }

    fn lexed(name: &str) -> Option<Self> {
        NAMES
            .iter()
            .find(|(_, names)| names.iter().any(|known| known.eq_ignore_ascii_case(name)))
            .map(|&(language, _)| language)
    }

    /// The language of a file, if it has a lexer, as all that demos are written in do. Unlike
    /// [`Self::of_shown_file`], this takes a demo's `.csv` or `.md` for no language.
    pub fn of_file(path: &str) -> Option<Self> {
        if path.ends_with("Cargo.lock") {
            return Some(Self::Toml);
        }
        Self::lexed(path.rsplit_once('.')?.1)
    }

    /// The language in which to show a file, which may be any that the library has.
    pub fn of_shown_file(path: &str, text: &str) -> Option<Self> {
        if path.ends_with(".h") && text.lines().any(is_cpp) {
            return Self::named("cpp");
        }
        Self::of_file(path).or_else(|| {
            let name = path.rsplit('/').next()?;
            let extension = name.rsplit('.').next()?;
            let is_known_by_name = name == "CMakeLists.txt";
            Self::named(if is_known_by_name { name } else { extension })
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Library(syntax) => syntax.extension(),
            _ => (NAMES.iter().find(|(language, _)| *language == self)).map_or("", |it| it.1[0]),
        }
    }

    /// The tree-sitter grammar, for a language whose items or literals are found with one.
    pub(super) fn grammar(self) -> Option<tree_sitter::Language> {
        let grammar = match self {
            Self::Rust => tree_sitter_rust::LANGUAGE,
            Self::JavaScript => tree_sitter_javascript::LANGUAGE,
            Self::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
            Self::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
            Self::Html => tree_sitter_html::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Glsl => tree_sitter_glsl::LANGUAGE_GLSL,
            _ => return None,
        };
        Some(grammar.into())
    }
}

/// Whether a line of a header could not be C.
fn is_cpp(line: &str) -> bool {
    let opens = ["class ", "namespace ", "template <", "template<"];
    opens.iter().any(|word| line.starts_with(word)) || line.trim() == "public:"
}

/// Every language on a line of its own, as the names that a fence can give it.
pub fn catalog() -> String {
    let lexed = NAMES.iter().map(|(_, names)| names.join(" "));
    let others = LibrarySyntax::all().map(|syntax| {
        let mut names = Vec::new();
        for name in syntax.names().map(str::to_lowercase) {
            if Language::named(&name) == Some(Language::Library(syntax)) && !names.contains(&name) {
                names.push(name);
            }
        }
        names.join(" ")
    });
    let mut lines = Vec::from_iter(lexed.chain(others).filter(|line| !line.is_empty()));
    lines.sort();
    lines.join("\n")
}

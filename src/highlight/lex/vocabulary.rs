//! The words that each programming language reserves.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::highlight::language::Language;
use crate::highlight::token::TokenClass;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reserved {
    Always(TokenClass),
    /// A keyword that is also a common name, such as `type`. It counts before another word.
    Soft,
    /// A keyword that is followed by the name of a function or a type.
    Defines(TokenClass),
}

pub type Vocabulary = HashMap<&'static str, Reserved>;

/// Each list of words is separated by white space.
type WordLists = &'static [(Reserved, &'static str)];

const KEYWORD: Reserved = Reserved::Always(TokenClass::Keyword);
const TYPE: Reserved = Reserved::Always(TokenClass::Type);
const CONSTANT: Reserved = Reserved::Always(TokenClass::Constant);
const VARIABLE: Reserved = Reserved::Always(TokenClass::Variable);
const DEFINES_FUNCTION: Reserved = Reserved::Defines(TokenClass::Function);
const DEFINES_TYPE: Reserved = Reserved::Defines(TokenClass::Type);

/// The vocabulary of a language, which is built on first use.
pub fn of(language: Language) -> &'static Vocabulary {
    macro_rules! joined {
        ($($lists:ident),+) => {{
            static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| join(&[$($lists),+]));
            &WORDS
        }};
    }
    match language {
        Language::Rust => joined!(RUST),
        Language::JavaScript => joined!(JAVASCRIPT),
        Language::TypeScript | Language::Tsx => joined!(JAVASCRIPT, TYPESCRIPT),
        Language::Python => joined!(PYTHON),
        Language::Glsl => joined!(C, GLSL),
        Language::Hlsl => joined!(C, HLSL),
        Language::Wgsl => joined!(WGSL),
        _ => joined!(C),
    }
}

fn join(lists: &[WordLists]) -> Vocabulary {
    let lists = lists.iter().copied().flatten();
    let words = lists.flat_map(|&(kind, words)| words.split_whitespace().map(move |it| (it, kind)));
    words.collect()
}

/// Whether a word is one of a shading language's many types, such as `vec3f` or `float4x4`.
pub fn is_shader_type(language: Language, word: &str) -> bool {
    let (sized, families) = match language {
        Language::Glsl => (
            "vec ivec uvec bvec dvec mat dmat",
            "sampler isampler usampler image iimage uimage",
        ),
        Language::Hlsl => ("float half double int uint bool fixed min16float", ""),
        Language::Wgsl => ("vec mat", ""),
        _ => return false,
    };
    let after = |stems: &str, starts: &[&str]| {
        let mut rests = stems
            .split_whitespace()
            .filter_map(|it| word.strip_prefix(it));
        rests.any(|rest| starts.iter().any(|start| rest.starts_with(start)))
    };
    after(sized, &["2", "3", "4"])
        || after(families, &["1D", "2D", "3D", "Cube", "Buffer"])
        || language == Language::Wgsl && word.starts_with("texture_")
}

const RUST: WordLists = &[
    (
        KEYWORD,
        "as async await break const continue crate dyn else extern for if impl in let loop match
         mod move mut pub ref return static super unsafe use where while yield",
    ),
    (Reserved::Soft, "default union"),
    (DEFINES_FUNCTION, "fn"),
    (DEFINES_TYPE, "enum struct trait type"),
    (
        TYPE,
        "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize",
    ),
    (CONSTANT, "true false"),
    (VARIABLE, "self"),
];

const JAVASCRIPT: WordLists = &[
    (
        KEYWORD,
        "async await break case catch const continue debugger default delete do else export extends
         finally for if import in instanceof let new return static switch throw try typeof var void
         while with yield",
    ),
    (Reserved::Soft, "as from get of set using"),
    (DEFINES_FUNCTION, "function"),
    (DEFINES_TYPE, "class"),
    (CONSTANT, "true false null undefined"),
    (VARIABLE, "this super"),
];

const TYPESCRIPT: WordLists = &[
    (KEYWORD, "implements keyof private protected public"),
    (
        Reserved::Soft,
        "abstract asserts declare infer is module namespace override readonly satisfies type",
    ),
    (DEFINES_TYPE, "enum interface"),
    (
        TYPE,
        "any bigint boolean never number object string symbol unknown void",
    ),
];

const PYTHON: WordLists = &[
    (
        KEYWORD,
        "and as assert async await break continue del elif else except finally for from global if
         import in is lambda nonlocal not or pass raise return try while with yield",
    ),
    (Reserved::Soft, "case match type"),
    (DEFINES_FUNCTION, "def"),
    (DEFINES_TYPE, "class"),
    (TYPE, "bool bytes dict float int list str tuple"),
    (CONSTANT, "True False None"),
];

const C: WordLists = &[
    (
        KEYWORD,
        "alignas alignof auto break case const constexpr continue default do else extern for goto
         if inline register restrict return sizeof static switch typedef volatile while",
    ),
    (DEFINES_TYPE, "enum struct union"),
    (
        TYPE,
        "bool char double float int long short signed unsigned void",
    ),
    (CONSTANT, "true false nullptr"),
];

const GLSL: WordLists = &[
    (
        KEYWORD,
        "attribute discard highp in inout invariant layout lowp mediump out precision uniform varying",
    ),
    (
        Reserved::Soft,
        "buffer centroid coherent flat noperspective patch readonly shared smooth writeonly",
    ),
    (TYPE, "uint"),
];

const HLSL: WordLists = &[
    (
        KEYWORD,
        "column_major discard groupshared in inout namespace nointerpolation noperspective out
         packoffset row_major template typename uniform",
    ),
    (
        Reserved::Soft,
        "centroid line linear pass point precise sample shared technique triangle",
    ),
    (DEFINES_TYPE, "cbuffer class interface tbuffer"),
    (
        TYPE,
        "dword fixed half matrix min16float sampler sampler2D sampler3D samplerCUBE uint vector",
    ),
];

const WGSL: WordLists = &[
    (
        KEYWORD,
        "break case const const_assert continue continuing default diagnostic discard else enable
         for function if let loop override private read read_write requires return storage switch
         uniform var while workgroup write",
    ),
    (DEFINES_FUNCTION, "fn"),
    (DEFINES_TYPE, "alias struct"),
    (
        TYPE,
        "array atomic bool f16 f32 i32 ptr sampler sampler_comparison u32",
    ),
    (CONSTANT, "true false"),
];

//! Gives the scopes of a Sublime Text syntax the token classes that themes style.

use std::sync::LazyLock;

use two_face::re_exports::syntect::parsing::{Scope, ScopeStack};

use crate::highlight::token::TokenClass::{self, *};
use crate::highlight::token::{Token, by_letter_case};

/// Each class with the scopes that have it. The longest scope that fits wins.
const CLASSES: [(TokenClass, &str); 14] = [
    (Comment, "comment markup.quote"),
    (Text, "string markup.raw.inline markup.underline.link"),
    (
        Escape,
        "constant.character constant.other.placeholder punctuation.section.interpolation",
    ),
    (Constant, "constant support.constant entity.name.constant"),
    (
        Keyword,
        "keyword storage keyword.operator.word keyword.operator.new markup.bold markup.italic",
    ),
    (
        Type,
        "entity.name entity.other.inherited-class support.type support.class storage.type.primitive
         storage.type.numeric storage.type.builtin",
    ),
    (
        Function,
        "entity.name.function entity.name.label entity.name.section variable.function
         support.function markup.heading",
    ),
    (
        Property,
        "variable.other.member variable.other.property entity.other.attribute-name meta.mapping.key
         support.type.property-name meta.property-name string.unquoted.key",
    ),
    (
        Meta,
        "keyword.control.import.include keyword.other.preprocessor variable.annotation
         punctuation.definition.annotation storage.type.annotation",
    ),
    (Tag, "entity.name.tag"),
    (
        Variable,
        "variable.language variable.parameter.register variable.other.readwrite.powershell
         support.variable.automatic variable.other.php",
    ),
    (Inserted, "markup.inserted"),
    (Deleted, "markup.deleted"),
    (
        Plain,
        "keyword.operator meta.interpolation meta.embedded source invalid",
    ),
];

/// Many syntaxes give these the scope of `class` and `struct`, but the lexers show them as types.
const PRIMITIVES: &str = "bool boolean byte char decimal double float float32 float64 int int8 int16 \
    int32 int64 long object rune short signed string uint uint8 uint16 uint32 uint64 ulong unsigned void";

static RULES: LazyLock<Vec<(Scope, TokenClass)>> = LazyLock::new(|| {
    let names = CLASSES.iter().flat_map(|&(class, names)| {
        let scopes = names.split_whitespace().flat_map(Scope::new);
        scopes.map(move |scope| (scope, class))
    });
    let mut rules = Vec::from_iter(names);
    rules.sort_by_key(|(scope, _)| std::cmp::Reverse(scope.len()));
    rules
});

/// The class of `text`, which the innermost scope that has one decides. A comment is all comment.
pub fn class(stack: &ScopeStack, text: &str) -> TokenClass {
    let mut classes = stack.as_slice().iter().rev().filter_map(|&scope| {
        let rule = RULES.iter().find(|(prefix, _)| prefix.is_prefix_of(scope));
        rule.map(|&(_, class)| class)
    });
    match classes.next().unwrap_or(Plain) {
        _ if classes.clone().any(|outer| outer == Comment) => Comment,
        // This is the suffix of a number such as `2f`.
        Keyword | Type if classes.next() == Some(Constant) => Constant,
        Keyword if PRIMITIVES.split(' ').any(|name| name == text) => Type,
        Keyword if text.trim_start().starts_with('#') => Meta,
        Keyword if by_letter_case(text) == Some(Type) && is_storage(stack) => Type,
        class => class,
    }
}

fn is_storage(stack: &ScopeStack) -> bool {
    static STORAGE: LazyLock<Option<Scope>> = LazyLock::new(|| Scope::new("storage.type").ok());
    let innermost = stack.as_slice().last().zip(*STORAGE);
    innermost.is_some_and(|(&scope, storage)| storage.is_prefix_of(scope))
}

/// Adds a class by its letter case for each name that has none, as the lexers do.
pub fn with_conventions(code: &str, tokens: Vec<Token>) -> Vec<Token> {
    let (mut all, mut done) = (Vec::with_capacity(tokens.len()), 0);
    for token in tokens.into_iter().map(Some).chain([None]) {
        let gap = token.as_ref().map_or(code.len(), |(range, _)| range.start);
        let ends_name = |it: char| !it.is_alphanumeric() && it != '_';
        for piece in code[done..gap].split_inclusive(ends_name) {
            let name = piece.trim_end_matches(ends_name);
            all.extend(by_letter_case(name).map(|class| (done..done + name.len(), class)));
            done += piece.len();
        }
        done = token.as_ref().map_or(done, |(range, _)| range.end);
        all.extend(token);
    }
    all
}

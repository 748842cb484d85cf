//! Finds the items of C++, C#, Java, Go, Lua and GDScript without a syntax tree, whose grammars
//! would take longer to compile than all the others. Highlighting says what is a comment or a
//! string, and the brackets and indents of the remaining words say where a declaration ends.

mod braces;
mod gdscript;
mod go;
mod head;
mod lua;
mod words;

use super::item::Item;
use super::language::Language;
use head::BraceLanguage;
use words::Words;

/// Items within more than this many others are not found, which bounds the recursion.
const MAX_DEPTH: usize = 24;

/// Longer paths are not kept, so that a long name cannot be repeated in thousands of members.
const MAX_PATH_BYTES: usize = 500;

/// The items of `code`, or `None` if they cannot be found in that language.
pub fn items(language: Language, code: &str) -> Option<Vec<Item>> {
    let title = match language {
        Language::Library(syntax) => syntax.title(),
        Language::Hlsl => "C++",
        _ => return None,
    };
    let find: fn(&mut DeclarationList) = match title {
        "C++" => |outline| braces::file(outline, BraceLanguage::Cpp),
        "C#" => |outline| braces::file(outline, BraceLanguage::CSharp),
        "Java" => |outline| braces::file(outline, BraceLanguage::Java),
        "Go" => go::file,
        "Lua" => lua::file,
        _ if title.starts_with("GDScript") => gdscript::file,
        _ => return None,
    };
    let words = Words::read(code, &super::tokenize(language, code), title);
    let mut outline = DeclarationList {
        words: &words,
        items: Vec::new(),
    };
    find(&mut outline);
    outline.items.sort_by_key(|item| *item.lines.start());
    Some(outline.items)
}

/// The items found so far among the words of a file.
struct DeclarationList<'a> {
    words: &'a Words<'a>,
    items: Vec<Item>,
}

/// The item whose members are being read.
#[derive(Clone, Default)]
struct Parent {
    /// Its path with `::` at the end, or nothing at the top of the file.
    prefix: String,
    depth: usize,
}

impl Parent {
    /// The parent of what is in a block that has no name.
    fn unnamed(&self) -> Option<Self> {
        (self.depth < MAX_DEPTH).then(|| Self {
            prefix: self.prefix.clone(),
            depth: self.depth + 1,
        })
    }
}

impl DeclarationList<'_> {
    /// Notes the item from the word `first` to the word `last`, and gives the parent of its members.
    fn add(
        &mut self,
        parent: &Parent,
        name: &str,
        (first, last): (usize, usize),
        minor: bool,
    ) -> Option<Parent> {
        let path = format!("{}{name}", parent.prefix);
        if name.is_empty() || path.len() > MAX_PATH_BYTES {
            return None;
        }
        let inner = parent.unnamed().map(|inner| Parent {
            prefix: format!("{path}::"),
            ..inner
        });
        self.items.push(Item {
            path,
            qualified: None,
            lines: self.words.lines(first, last),
            minor,
        });
        inner
    }
}

#[cfg(test)]
mod tests;

//! The items of C++, C# and Java.

use std::ops::Range;

use super::head::{BraceLanguage, DeclarationHead, signature};
use super::words::Words;
use super::{DeclarationList, Parent};
use crate::highlight::item::Item;

/// A statement that starts with one of these declares no item.
const STATEMENTS: &str = "catch do else finally for foreach friend if import package return \
    static_assert switch throw try while";

/// What follows one of these in parentheses is a tuple type, and no list of parameters.
const MODIFIERS: &str = "abstract async internal override private protected public readonly static \
    virtual";

/// A type's name stands before these.
const AFTER_TYPE_NAME: [&str; 8] = [
    ":",
    "(",
    "extends",
    "implements",
    "permits",
    "where",
    "final",
    "sealed",
];

pub fn file(outline: &mut DeclarationList, language: BraceLanguage) {
    let words = outline.words;
    outline
        .items
        .extend(words.macros.iter().map(|(name, lines)| Item {
            path: (*name).to_owned(),
            qualified: None,
            lines: lines.clone(),
            minor: false,
        }));
    let mut reader = BraceReader {
        outline,
        words,
        language,
    };
    reader.members(0..words.count(), Parent::default());
}

struct BraceReader<'a, 'b> {
    outline: &'b mut DeclarationList<'a>,
    words: &'a Words<'a>,
    language: BraceLanguage,
}

impl BraceReader<'_, '_> {
    fn members(&mut self, block: Range<usize>, mut parent: Parent) {
        let (words, mut first) = (self.words, block.start);
        while first < block.end {
            let head = DeclarationHead::read(words, first, block.end, self.language);
            let texts = Vec::from_iter(head.words.iter().map(|&at| words.text(at)));
            let extent = (first, head.last);
            first = head.last + 1;
            match texts[..] {
                [] => {}
                // Where a body that is never closed ends is not known, and a guess could mislead.
                _ if head.body.is_some_and(|open| words.close(open) == open) => {}
                [word, ..] if STATEMENTS.split(' ').any(|it| it == word) => {}
                ["using", ..] if head.value.is_none() => {}
                // In C#, `namespace Game;` holds the rest of the file.
                ["namespace", ..] if head.body.is_none() && head.value.is_none() => {
                    let (name, rest) = (self.path(&head.words[1..]), (extent.0, block.end - 1));
                    parent = (self.outline.add(&parent, &name, rest, true)).unwrap_or(parent);
                }
                ["extern", "\""] => self.body(&head, parent.unnamed()),
                _ => match self.type_keyword(&head, &texts) {
                    Some(keyword) => self.named_type(&head, &texts, keyword, extent, &parent),
                    None => self.function_or_fields(&head, &texts, extent, &parent),
                },
            }
        }
    }

    fn body(&mut self, head: &DeclarationHead, parent: Option<Parent>) {
        if let Some((open, parent)) = head.body.zip(parent) {
            self.members(open + 1..self.words.close(open), parent);
        }
    }

    /// The position of the keyword that makes this a type or a namespace.
    fn type_keyword(&self, head: &DeclarationHead, texts: &[&str]) -> Option<usize> {
        let is_cpp = self.language == BraceLanguage::Cpp;
        let mut named = texts.iter().take_while(|text| !["(", ":"].contains(text));
        let keyword = named.position(|text| match *text {
            "class" | "enum" => true,
            "struct" | "namespace" => self.language != BraceLanguage::Java,
            "union" | "cbuffer" => is_cpp,
            "interface" | "record" => !is_cpp,
            _ => false,
        })?;
        // In C++, `struct Ball *make() {` is a function.
        let mut after = texts[keyword..].iter().take_while(|text| **text != ":");
        let has_parameters = after.any(|text| *text == "(");
        let is_named_record = texts[keyword] == "record" && texts.get(keyword + 1) != Some(&"(");
        let is_type = match texts[keyword] {
            "record" => is_named_record && (head.body.is_some() || has_parameters),
            _ => head.body.is_some() && !(is_cpp && has_parameters),
        };
        is_type.then_some(keyword)
    }

    fn named_type(
        &mut self,
        head: &DeclarationHead,
        texts: &[&str],
        keyword: usize,
        extent: (usize, usize),
        parent: &Parent,
    ) {
        let words = self.words;
        let after = texts[keyword..].iter();
        let end = keyword + after.take_while(|it| !AFTER_TYPE_NAME.contains(it)).count();
        let name = match head.body {
            Some(open) if texts[0] == "typedef" && words.is_name(words.close(open) + 1) => {
                words.text(words.close(open) + 1).to_owned()
            }
            _ => self.path(&head.words[keyword + 1..end]),
        };
        let inner = match &*name {
            "" => parent.unnamed(),
            _ => (self.outline).add(parent, &name, extent, texts[keyword] == "namespace"),
        };
        match head.body.zip(inner) {
            Some((open, inner)) if texts[keyword] == "enum" => self.variants(open, inner),
            found => self.body(head, found.map(|(_, inner)| inner)),
        }
    }

    /// Reads an enum's constants, and the members that follow them in Java.
    fn variants(&mut self, open: usize, parent: Parent) {
        let (words, end) = (self.words, self.words.close(open));
        let (mut first, mut at, mut name) = (open + 1, open + 1, None);
        while at <= end {
            if at == end || matches!(words.text(at), "," | ";") {
                if let Some(name) = name.take() {
                    self.outline.add(&parent, name, (first, at - 1), false);
                }
                if words.text(at) == ";" {
                    return self.members(at + 1..end, parent);
                }
                first = at + 1;
            } else if words.is_name(at) && words.text(at - 1) != "@" {
                name = name.or(Some(words.text(at)));
            }
            at = words.close(at) + 1;
        }
    }

    fn function_or_fields(
        &mut self,
        head: &DeclarationHead,
        texts: &[&str],
        extent: (usize, usize),
        parent: &Parent,
    ) {
        let words = self.words;
        let mut named = (1..texts.len()).take_while(|&at| texts[at] != ":");
        let parameters = named.find(|&at| {
            texts[at] == "("
                && words.is_name(head.words[at - 1])
                && !MODIFIERS.split(' ').any(|it| it == texts[at - 1])
        });
        let has_code = head.body.is_some() || head.value.is_some_and(|at| words.text(at) == "=>");
        let Some(at) = parameters else {
            let is_forward = matches!(texts, ["class" | "struct", _] | ["enum", ..]);
            let ends_name = |at: usize| matches!(texts.get(at), None | Some(&("," | "[" | ":")));
            // In `int[] a`, the brackets follow the type.
            let is_array_type = |at: usize| {
                texts.get(at + 1) == Some(&"[")
                    && words.is_name(words.close(head.words[at + 1]) + 1)
            };
            for at in (1..texts.len()).filter(|&at| !is_forward && ends_name(at + 1)) {
                if words.is_name(head.words[at]) && texts[at - 1] != ":" && !is_array_type(at) {
                    let name = self.path(&head.words[..=at]);
                    self.outline.add(parent, &name, extent, !has_code);
                }
            }
            return;
        };
        let open = head.words[at];
        // In `void (*hit)(int)`, the name is in the first parentheses.
        if words.text(open + 1) == "*" && words.is_name(open + 2) {
            self.outline.add(parent, words.text(open + 2), extent, true);
            return;
        }
        let mut name = self.path(&head.words[..at]);
        if texts[at - 1] == "operator" {
            name.truncate(name.len() - "operator".len());
            name += &words.join(head.words[at - 1]..open);
        }
        // A declaration gives way to the definition of the same function.
        let known = self.outline.items.len();
        self.outline.add(parent, &name, extent, !has_code);
        if let Some(item) = self.outline.items.get_mut(known) {
            item.qualified = Some(item.path.clone() + &signature(words, open));
        }
    }

    /// The name that ends these words, with the names that qualify it, as in `Ball::~Ball`.
    fn path(&self, head: &[usize]) -> String {
        let (words, mut parts) = (self.words, Vec::new());
        for &at in head.iter().rev().take(32) {
            let follows_name = parts.last().is_some_and(|last| *last != "::");
            match words.text(at) {
                "::" | "." if follows_name => parts.push("::"),
                "~" if follows_name => parts.push("~"),
                name if words.is_name(at) && !follows_name => parts.push(name),
                _ => break,
            }
        }
        let path = String::from_iter(parts.into_iter().rev());
        path.trim_start_matches("::").to_owned()
    }
}

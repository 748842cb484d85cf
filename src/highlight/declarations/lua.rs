//! The items of Lua: functions however they are named, tables with their fields, and variables.

use std::ops::Range;

use super::words::Words;
use super::{DeclarationList, Parent};

#[derive(Clone, Copy, PartialEq, Eq)]
enum LuaBlock {
    File,
    Table,
    /// Within a function or a branch, only functions count.
    Body,
}

pub fn file(outline: &mut DeclarationList) {
    block(
        outline,
        0..outline.words.count(),
        &Parent::default(),
        LuaBlock::File,
    );
}

fn block(outline: &mut DeclarationList, range: Range<usize>, parent: &Parent, kind: LuaBlock) {
    let (words, mut first) = (outline.words, range.start);
    let separators: &[&str] = if kind == LuaBlock::Table {
        &[",", ";"]
    } else {
        &[";"]
    };
    while first < range.end {
        let last = words.statement_end(first, range.end, separators);
        let at = first + usize::from(words.text(first) == "local");
        let is_declared = words.text(at) == "function";
        let (name, after) = path(words, at + usize::from(is_declared));
        // This is the word that opens the statement's value or block.
        let value = match words.text(at) {
            "function" | "do" | "if" => Some(at),
            "return" => Some(at + 1),
            _ => (words.text(after) == "=").then_some(after + 1),
        };
        if let Some(value) = value {
            let (opener, extent) = (words.text(value), (first, last));
            let inner = match opener {
                _ if matches!(words.text(at), "do" | "if" | "return") => parent.unnamed(),
                "function" => outline.add(parent, &name, extent, false),
                _ if kind == LuaBlock::Body => None,
                _ => outline.add(parent, &name, extent, true),
            };
            if let Some(inner) = inner {
                let kind = if opener == "{" {
                    LuaBlock::Table
                } else {
                    LuaBlock::Body
                };
                block(
                    outline,
                    value + 1..words.close(value).min(last),
                    &inner,
                    kind,
                );
            }
        }
        first = last + 1;
    }
}

/// The name such as `a.b:c` that starts at `at`, as a path, and the index of the word after it.
fn path(words: &Words, mut at: usize) -> (String, usize) {
    let mut parts = Vec::new();
    while words.is_name(at) {
        parts.push(words.text(at));
        at += 1;
        if !matches!(words.text(at), "." | ":") {
            break;
        }
        at += 1;
    }
    (parts.join("::"), at)
}

//! The items of GDScript, each of which lasts as long as the lines after it are indented.

use std::ops::Range;

use super::{DeclarationList, Parent};

/// These may stand before a declaration. All but `static` are Godot 3's.
const MODIFIERS: [&str; 7] = [
    "static",
    "export",
    "onready",
    "remote",
    "master",
    "puppet",
    "remotesync",
];

pub fn file(outline: &mut DeclarationList) {
    let (words, top) = (outline.words, Parent::default());
    let class = (0..words.count()).find(|&at| words.text(at) == "class_name");
    let whole = (0, words.count());
    let named = class.and_then(|at| outline.add(&top, words.text(at + 1), whole, false));
    members(outline, 0..words.count(), &named.unwrap_or(top));
}

fn members(outline: &mut DeclarationList, block: Range<usize>, parent: &Parent) {
    let (words, mut first) = (outline.words, block.start);
    while first < block.end {
        let mut keyword = first;
        while keyword + 2 < block.end
            && (words.text(keyword) == "@" || MODIFIERS.contains(&words.text(keyword)))
        {
            keyword += usize::from(words.text(keyword) == "@");
            // These belong to the script or to a run of members, and not to the next one.
            let is_apart = matches!(
                words.text(keyword),
                "tool" | "export_category" | "export_group" | "export_subgroup"
            );
            if words.text(keyword + 1) == "(" {
                keyword = words.close(keyword + 1).min(block.end - 2);
            }
            keyword += 1;
            if is_apart {
                first = keyword;
            }
        }
        let heading = words.statement_end(keyword, block.end, &[]);
        let (mut last, indent) = (heading, words.indent(keyword));
        while last + 1 < block.end && words.indent(last + 1) > indent {
            last = words.statement_end(last + 1, block.end, &[]);
        }
        let (kind, name) = (words.text(keyword), words.text(keyword + 1));
        if matches!(kind, "class" | "const" | "enum" | "func" | "signal" | "var")
            && words.is_name(keyword + 1)
            && let Some(inner) = outline.add(parent, name, (first, last), kind == "var")
            && kind == "class"
        {
            members(outline, heading + 1..last + 1, &inner);
        }
        first = last + 1;
    }
}

//! The named items of a source file, such as functions, types and methods.

use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::item::Item;
use super::language::Language;
use super::parse::parse;
use super::{MAX_BYTES, declarations};

/// Items deeper in the syntax tree than this are not found, which bounds the recursion.
const MAX_DEPTH: usize = 48;

/// The items of `code` in order, or `None` if items cannot be found in such a file.
pub fn items(language: Language, code: &str) -> Option<Vec<Item>> {
    use Language::*;
    if language.grammar().is_none() {
        return (code.len() <= MAX_BYTES).then(|| declarations::items(language, code))?;
    }
    let tree = parse(language, code)?;
    if language == C
        && tree.root_node().has_error()
        && let Some(items) = as_cpp(code)
    {
        return Some(items);
    }
    if language == Html {
        return Some(in_scripts(tree.root_node(), code));
    }
    let mut finder = ItemFinder {
        code,
        items: Vec::new(),
    };
    finder.visit(tree.root_node(), &ItemScope::default(), None, 0);
    Some(finder.items)
}

/// The items of a `.h` file whose structs have methods, which shows that it is C++.
fn as_cpp(code: &str) -> Option<Vec<Item>> {
    let items = declarations::items(Language::named("cpp")?, code)?;
    let is_method = |item: &Item| {
        let name = item.path.rsplit_once("::").map(|(_, name)| name);
        item.qualified.is_some() && name.is_some_and(|name| name.contains(char::is_lowercase))
    };
    items.iter().any(is_method).then_some(items)
}

/// The items of a page's scripts, at the page's own lines.
fn in_scripts(root: Node, code: &str) -> Vec<Item> {
    let mut found = Vec::new();
    let mut unvisited = vec![root];
    while let Some(node) = unvisited.pop() {
        let is_in_script = || {
            node.parent()
                .is_some_and(|it| it.kind() == "script_element")
        };
        if node.kind() != "raw_text" || !is_in_script() {
            let first = unvisited.len();
            unvisited.extend(node.named_children(&mut node.walk()));
            unvisited[first..].reverse();
            continue;
        }
        let (script, row) = (code.get(node.byte_range()), node.start_position().row);
        let inner = script.and_then(|script| items(Language::JavaScript, script));
        found.extend(inner.into_iter().flatten().map(|item| Item {
            lines: item.lines.start() + row..=item.lines.end() + row,
            ..item
        }));
    }
    found
}

/// The prefixes of paths inside an item; each ends in `::` unless it is empty.
#[derive(Default)]
struct ItemScope {
    path: String,
    qualified: Option<String>,
}

struct ItemFinder<'a> {
    code: &'a str,
    items: Vec<Item>,
}

impl<'a> ItemFinder<'a> {
    /// Finds the items within `parent`. If that is an `export`, `const` or decorator, `wrapper`
    /// holds its lines, which belong to its children.
    fn visit(
        &mut self,
        parent: Node,
        scope: &ItemScope,
        wrapper: Option<&RangeInclusive<usize>>,
        depth: usize,
    ) {
        if depth > MAX_DEPTH {
            return;
        }
        // This is the first line of the comments and attributes that end with the previous node.
        let mut lead = None;
        let mut previous_end = None;
        for node in parent.named_children(&mut parent.walk()) {
            let (start, end) = (node.start_position().row, last_row(node));
            let first = lead
                .take()
                .filter(|_| previous_end >= start.checked_sub(1))
                .unwrap_or(start);
            let trails = previous_end == Some(start) && first == start;
            previous_end = Some(end);
            if self.is_preamble(node) {
                lead = (!trails).then_some(first);
                continue;
            }
            let lines = wrapper.cloned().unwrap_or(first..=end);
            match node.kind() {
                "export_statement"
                | "lexical_declaration"
                | "variable_declaration"
                | "decorated_definition"
                | "expression_statement" => {
                    self.visit(node, scope, Some(&lines), depth + 1);
                }
                _ => {
                    let inner = self.record(node, scope, lines);
                    self.visit(node, inner.as_ref().unwrap_or(scope), None, depth + 1);
                }
            }
        }
    }

    /// Notes `node` if it is an item, and gives the scope inside it.
    fn record(
        &mut self,
        node: Node,
        scope: &ItemScope,
        lines: RangeInclusive<usize>,
    ) -> Option<ItemScope> {
        let field = |name: &str| node.child_by_field_name(name);
        let (name, minor) = match node.kind() {
            "impl_item" => return self.record_impl(node, scope, lines),
            "function_item"
            | "function_signature_item"
            | "struct_item"
            | "enum_item"
            | "union_item"
            | "trait_item"
            | "type_item"
            | "associated_type"
            | "const_item"
            | "static_item"
            | "mod_item"
            | "macro_definition"
            | "enum_variant"
            | "function_declaration"
            | "generator_function_declaration"
            | "class_declaration"
            | "abstract_class_declaration"
            | "interface_declaration"
            | "type_alias_declaration"
            | "enum_declaration"
            | "internal_module"
            | "method_definition"
            | "method_signature"
            | "class_definition"
            | "preproc_def"
            | "preproc_function_def" => (field("name")?, false),
            "function_definition" | "type_definition" => {
                (field("name").or_else(|| declared(node))?, false)
            }
            "struct_specifier" | "enum_specifier" | "union_specifier" => {
                (field("body").and(field("name"))?, true)
            }
            "variable_declarator" => (field("name")?, !scope.path.is_empty()),
            "field_declaration" | "public_field_definition" => (field("name")?, true),
            "field_definition" => (field("property")?, true),
            "pair" => (field("key")?, true),
            "assignment" => (field("left")?, true),
            _ => return None,
        };
        let name = self.name(name)?;
        let path = format!("{}{name}", scope.path);
        let qualified = scope
            .qualified
            .as_ref()
            .map(|prefix| format!("{prefix}{name}"));
        let inner = ItemScope {
            path: format!("{path}::"),
            qualified: None,
        };
        self.items.push(Item {
            path,
            qualified,
            lines,
            minor,
        });
        Some(inner)
    }

    fn record_impl(
        &mut self,
        node: Node,
        scope: &ItemScope,
        lines: RangeInclusive<usize>,
    ) -> Option<ItemScope> {
        let name = self.type_name(node.child_by_field_name("type")?)?;
        let implemented = node
            .child_by_field_name("trait")
            .and_then(|node| self.type_name(node));
        let prefix = &scope.path;
        let path = match implemented {
            Some(implemented) => format!("{prefix}impl {implemented} for {name}"),
            None => format!("{prefix}impl {name}"),
        };
        self.items.push(Item {
            path,
            qualified: None,
            lines,
            minor: false,
        });
        Some(ItemScope {
            path: format!("{prefix}{name}::"),
            qualified: implemented
                .map(|implemented| format!("{prefix}<{name} as {implemented}>::")),
        })
    }

    /// The bare name of a type, such as `Grid` for `&crate::Grid<T>`.
    fn type_name(&self, mut node: Node) -> Option<&'a str> {
        while let Some(inner) = node
            .child_by_field_name("type")
            .or(node.child_by_field_name("name"))
        {
            node = inner;
        }
        self.name(node)
    }

    /// The text of a node that is a plain name, and not a pattern or other expression. The limit on
    /// its length keeps paths small.
    fn name(&self, node: Node) -> Option<&'a str> {
        let text = self.code.get(node.byte_range())?;
        (node.child_count() == 0 && text.len() <= 200).then_some(text)
    }

    fn is_preamble(&self, node: Node) -> bool {
        let text = self.code.get(node.byte_range()).unwrap_or_default();
        matches!(
            node.kind(),
            "comment" | "line_comment" | "block_comment" | "attribute_item" | "decorator"
        ) && !text.starts_with("//!")
            && !text.starts_with("/*!")
    }
}

/// The name at the heart of a C declarator such as `*step(void)`.
fn declared(node: Node) -> Option<Node> {
    std::iter::successors(node.child_by_field_name("declarator"), |node| {
        node.child_by_field_name("declarator")
    })
    .last()
}

/// The last line of a node. Some nodes take in their line feed, and so end on the line after it.
fn last_row(node: Node) -> usize {
    let end = node.end_position();
    end.row - usize::from(end.column == 0 && end.row > node.start_position().row)
}

//! Writes a script's tokens with only the space between them that their meaning needs.

use tree_sitter::Node;

pub struct Printer<'a> {
    text: &'a str,
    pub output: String,
    previous: &'a str,
    end: usize,
}

impl<'a> Printer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            output: String::new(),
            previous: ";",
            end: 0,
        }
    }

    pub fn print(&mut self, node: Node) {
        let mut cursor = node.walk();
        loop {
            let node = cursor.node();
            let is_literal = matches!(node.kind(), "string" | "template_string" | "regex");
            if !is_literal && cursor.goto_first_child() {
                continue;
            }
            if !matches!(node.kind(), "comment" | "hash_bang_line") {
                self.token(node);
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return;
                }
            }
        }
    }

    fn token(&mut self, node: Node) {
        let token = &self.text[node.byte_range()];
        let (Some(last), Some(first)) = (self.previous.chars().last(), token.chars().next()) else {
            return;
        };
        let gap = &self.text[self.end..node.start_byte()];
        let is_word = |c: char| c.is_alphanumeric() || !c.is_ascii() || "_$#\\".contains(c);
        // A line end can stand for a semicolon, so it stays unless a neighbour rules that out.
        let is_joined = matches!(self.previous, ";" | "{" | "(" | "[" | "," | "=" | "=>")
            || matches!(token, "}" | ")" | "]" | "." | "?." | "?" | ":");
        let is_number = self.previous.starts_with(|c: char| c.is_ascii_digit());
        let would_fuse = (is_word(last) || last == '/') && is_word(first)
            || (is_number && first == '.')
            || matches!(
                (last, first),
                ('+', '+') | ('-', '-' | '>') | ('/', '/' | '*') | ('<', '!')
            );
        if gap.contains('\n') && !is_joined {
            self.output.push('\n');
        } else if would_fuse && !gap.is_empty() {
            self.output.push(' ');
        }
        self.output.push_str(token);
        (self.previous, self.end) = (token, node.end_byte());
    }
}

//! Confines a page's own `<style>` to its chapter, and has it name the chapter's ids.

use cssparser::{Token, serialize_identifier, serialize_string};

use crate::content::css::{self, Lexeme};

/// The at-rules whose blocks hold more rules.
const GROUPS: [&str; 4] = ["media", "supports", "layer", "container"];

/// Replaces each address in some CSS.
pub fn relink(text: &str, address: &dyn Fn(&str) -> String) -> String {
    let mut out = String::new();
    for lexeme in css::lex(text) {
        copy(&mut out, text, &lexeme, address);
    }
    out
}

/// Has each selector match only within the element `section`, whose ids start with `prefix`. The
/// section stands in for the page's root. No selector gains weight.
pub fn confine(
    text: &str,
    section: &str,
    prefix: &str,
    address: &dyn Fn(&str) -> String,
) -> String {
    let mut scope = ":where(#".to_owned();
    let _ = serialize_identifier(section, &mut scope);
    scope.push(')');
    let mut out = String::new();
    // Rules stand at this depth. Anything deeper is a declaration, or part of a selector.
    let mut rules = 0;
    let mut state = RulePart::Between;
    for lexeme in css::lex(text) {
        rules = rules.min(lexeme.depth);
        let is_outer = lexeme.depth == rules;
        match (&lexeme.token, state) {
            _ if lexeme.is_blank() => {}
            (Token::CloseCurlyBracket | Token::Semicolon, _) if is_outer => {
                state = RulePart::Between;
            }
            (Token::CurlyBracketBlock, RulePart::AtRule { is_group: true }) if is_outer => {
                (rules, state) = (rules + 1, RulePart::Between);
            }
            (Token::CurlyBracketBlock, _) if is_outer => state = RulePart::Block,
            (Token::AtKeyword(_), RulePart::Between) => {
                let is_group = GROUPS.iter().any(|name| lexeme.is_at_rule(name));
                state = RulePart::AtRule { is_group };
            }
            (Token::CDO | Token::CDC, RulePart::Between) => {}
            (Token::Comma, RulePart::Selector) if is_outer => state = RulePart::Between,
            (_, RulePart::Between) => {
                state = RulePart::Selector;
                out.push_str(&scope);
                if let Some(length) = root_length(&text[lexeme.range.start..]) {
                    let end = lexeme.range.start + length;
                    state = RulePart::Root { end };
                } else {
                    out.push(' ');
                }
            }
            _ => {}
        }
        match (&lexeme.token, state) {
            (_, RulePart::Root { end }) if lexeme.range.end >= end => state = RulePart::Selector,
            (_, RulePart::Root { .. }) => {}
            (Token::IDHash(id), RulePart::Selector) => {
                out.push('#');
                let _ = serialize_identifier(&format!("{prefix}{id}"), &mut out);
            }
            _ => copy(&mut out, text, &lexeme, address),
        }
    }
    out
}

#[derive(Clone, Copy)]
enum RulePart {
    /// Before a rule, or before another selector of its list.
    Between,
    /// Within the name of the page's root, which ends at this offset.
    Root {
        end: usize,
    },
    Selector,
    AtRule {
        is_group: bool,
    },
    Block,
}

/// The length of the name of the page's root, if a selector starts with that alone.
fn root_length(selector: &str) -> Option<usize> {
    let ends = |rest: &str| rest.starts_with(|c: char| c.is_whitespace() || "{,>".contains(c));
    let mut names = [":root", "html", "body", "main"].into_iter();
    let found = names.find(|name| selector.strip_prefix(name).is_some_and(ends));
    found.map(str::len)
}

fn copy(out: &mut String, text: &str, lexeme: &Lexeme, address: &dyn Fn(&str) -> String) {
    let moved = lexeme.address.as_deref().and_then(|old| {
        let new = address(old);
        (new != old).then_some(new)
    });
    match moved {
        Some(new) => {
            out.push_str("url(");
            let _ = serialize_string(&new, out);
            out.push(')');
        }
        None => out.push_str(&text[lexeme.range.clone()]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn confined(text: &str) -> String {
        let css = confine(text, "s", "s--", &|address| format!("../{address}"));
        css.replace(":where(#s)", "S")
    }

    #[test]
    fn selectors_are_confined_and_colours_are_not_taken_for_ids() {
        assert_eq!(
            confined("#fab, p:is(#a, b) { color: #fab; background: url(a.png) }"),
            "S #s--fab, S p:is(#s--a, b) { color: #fab; background: url(\"../a.png\") }"
        );
        assert_eq!(
            confined(":root{--a:1} body p{b:2} body-part{c:3}"),
            "S{--a:1} S p{b:2} S body-part{c:3}"
        );
    }

    #[test]
    fn only_the_rules_of_a_group_have_selectors() {
        assert_eq!(
            confined(
                "@layer a, b; @media (a), b { p{} i{} } @keyframes k { from{a:1} to{a:2} } b{}"
            ),
            "@layer a, b; @media (a), b { S p{} S i{} } @keyframes k { from{a:1} to{a:2} } S b{}"
        );
    }
}

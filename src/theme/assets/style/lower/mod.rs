//! Rewrites a finished stylesheet for the oldest browsers of docs/content/reference/browsers.md. Newer browsers get
//! the same style from the result as from its source.

mod content;
mod nesting;
mod scheme;
mod tree;

/// Takes a minified stylesheet. What it does not understand stays as it is.
pub fn lower(css: &str) -> String {
    let mut items = nesting::flatten(tree::parse(css));
    content::add_fallbacks(&mut items);
    tree::print(&scheme::add_fallbacks(items))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_sheet_that_needs_nothing_is_unchanged() {
        for css in [
            "@import url(a.css) print;@layer a,b;a{}@media print{a,b{c:d;e:f}}",
            "a{--rule:{b{c:d}};content:\"light-dark(a,b) / c\"}",
            "@font-face{src:url(a/b)}@keyframes a{from{b:c}50%{b:d}}@page{@top-left{a:b}}",
            "a{};b{c:\"d\n;e:f}}g{h{i:light-dark(",
        ] {
            assert_eq!(lower(css), css);
        }
    }

    proptest! {
        #[test]
        fn any_text_is_taken(
            css in r#"(light-dark\(|color-scheme:|content:|@media|--a:|\{{40}|[ "\\(){}{};:,&/aé\n]){0,40}"#
        ) {
            prop_assert_eq!(tree::print(&tree::parse(&css)), css.as_str());
            lower(&css);
        }
    }
}

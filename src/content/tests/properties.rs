//! Pages of jumbled syntax. Set `PROPTEST_CASES` for a longer run, and `PROPTEST_RNG_SEED` for another.

use proptest::prelude::*;

use super::*;
use crate::stage::tests::config;
use crate::text::Place;

#[rustfmt::skip]
const MARKDOWN: &[&str] = &[
    "\n", "\n", "\n\n", " ", "    ", "\t", "> ", "- ", "1. ", "- [x] ", "# ", "---", "=", "```", "````", "`",
    "~~~", "*", "_", "\\", "$", "$$", "\\frac{", "{", "}", "{#a}", "{#fig-a}", "![a](a.webm)", "[](#fig-a)", "|", "|-|\n", ": ", "[", "![", "](", ")",
    "[^a]", "[^a]: ", "> [!TIP]\n", "<a href=", "<img srcset=", "<div>", "<script>", "<!--", "-->", ">", "&amp;",
    "</script>", "<video a>", "<svg>", "<details a>", "<iframe />", "<?", "<style>url(", "</style>", "<pre a>",
    "\"", "'", "“", "é", "한", "a", "5", "\u{A0}", "\u{FDD0}0\u{FDD1}", "rust", " mark=1-2", "```admonish\n",
    "{{#", "}}", "}}", "{{#demo ", "{{#demo a}}", "{{#value é.b}}", "{{#include ", "{{#include a.rs}}",
    "{{#include b.md}}", "{{#diff a.rs ", "{{#rustdoc_include a.rs:1}}", "{{#title ", "a.rs", "b.md", ":", ":a", "#f",
];

#[rustfmt::skip]
const FRONT_MATTER: &[&str] = &[
    "\n", "\n", " ", "  ", "title", "date", "order", "draft", "redirects", "é", ": ", " = ", "- ", "[", "]", "{",
    "}", ",", "\"", "'", "&a ", "*a", "<<", "|", "!!", "#", "2026", "-", "/", "3", "March", "T", "1e999", "true",
];

#[rustfmt::skip]
const CODE: &[&str] = &[
    "\n", "\n", " ", "\t", "// ", "ANCHOR", "ANCHOR_END", ": a", "// ANCHOR: a\n", "// ANCHOR_END: a\n",
    "fn f() {", "}", "/*", "\"", "é", "\u{A0}",
];

#[rustfmt::skip]
const LATEX: &[&str] = &[
    "a", "é", " ", "{", "}", "^", "_", "&", "'", "%", "\\\\", "\\", "\\begin{align}", "\\end{align}", "\\color{red}",
    "\\displaystyle", "\\left(", "\\right)", "\\frac", "\\text{", "\\hline", "\\over", "\\label{a}", "\\!", "\\bf",
];

fn jumble(pieces: &'static [&str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..40).prop_map(|pieces| pieces.concat())
}

/// The text at a place. Slicing panics unless the place lies within its file.
fn text_at(place: &Place) -> &str {
    &place.source.text[place.range.clone()]
}

fn check(document: &Document) {
    for problem in document.problems.iter() {
        let place = problem.place.as_ref().expect("every problem has a place");
        text_at(place);
        assert!(problem.hint.is_some() && problem.to_string().contains(&place.source.name));
    }
    for link in &document.links {
        assert!(!text_at(&link.place).is_empty(), "{link:?}");
    }
    for part in &document.parts {
        if let Part::Demo(DemoRef { name, .. }) = part
            && name.text.chars().all(char::is_alphanumeric)
        {
            assert!(text_at(&name.place).contains(&name.text), "{name:?}");
        }
    }
    for heading in &document.headings {
        assert!(
            document.ids.binary_search(&heading.id).is_ok(),
            "{heading:?}"
        );
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_page_renders(page in jumble(MARKDOWN), included in jumble(MARKDOWN), code in jumble(CODE), is_book: bool) {
        let site = if is_book { TestSite::book } else { TestSite::new };
        let document = site(&[("b.md", &included), ("a.rs", &code)]).render(&page);
        check(&document);
        let has_slot = |text: &str| text.contains(expand::slot::SLOT_OPEN);
        if !has_slot(&page) && !has_slot(&included) && !document.problems.iter().any(Problem::is_error) {
            prop_assert!(!document.parts.iter().any(|part| matches!(part, Part::Html(html) if has_slot(html))));
        }
    }

    #[test]
    fn any_formula_is_converted_or_refused(latex in jumble(LATEX), cut in 0..60_usize) {
        let latex = &latex[..latex.floor_char_boundary(cut)];
        let page = format!("$$\n\\begin{{matrix}} {latex} \\end{{matrix}}\n$$");
        let document = TestSite::new(&[]).render(&page);
        check(&document);
        let is_converted = matches!(&document.parts[..], [Part::Html(html)] if html.contains("<math") && !html.contains(" style="));
        prop_assert_eq!(is_converted, !document.problems.has_errors());
    }

    #[test]
    fn any_front_matter_is_read(inside in jumble(FRONT_MATTER), fence in "---|\\+\\+\\+") {
        let source = Source::new("page.md", format!("{fence}\n{inside}\n{fence}\nBody"));
        let meta = front::read(&source);
        prop_assert!(!meta.title.is_empty() && source.text[meta.body..].ends_with("Body"));
        prop_assert!(meta.redirects.iter().all(|redirect| source.text.get(redirect.range.clone()).is_some()));
        check(&Document { problems: meta.problems, ..Document::default() });
    }

    #[test]
    fn a_listing_holds_only_lines_of_its_file(code in jumble(CODE), selection in "|:a|#f|:[0-3]|:[0-3]?:[0-9]?") {
        let site = TestSite::new(&[("a.rs", &code)]);
        let page = format!("{{{{#include a.rs{selection}}}}}");
        let document = site.render(&page);
        check(&document);
        if document.problems.is_empty() {
            let mut lines = code.lines();
            for shown in site.code(&page).lines() {
                prop_assert!(lines.any(|line| line.trim() == shown.trim()), "{shown:?}");
            }
        }
    }

    #[test]
    fn a_link_is_rewritten_once_and_points_at_itself(destination in "[a-zé#/.]{1,12}", form in 0..3) {
        prop_assume!(!destination.starts_with("//"));
        let page = match form {
            0 => format!("> é [x]({destination})"),
            1 => format!("- é <a\n  href='{destination}'>"),
            _ => format!("> <div>é\n> <img src={destination} >"),
        };
        let site = TestSite::new(&[]);
        let links = site.render(&page).links;
        prop_assert_eq!(links.len(), 1);
        prop_assert!(text_at(&links[0].place).contains(&destination));
        let rewritten = format!("=\"../{destination}\"");
        prop_assert!(site.html(&page).replace("%C3%A9", "é").contains(&rewritten));
    }
}

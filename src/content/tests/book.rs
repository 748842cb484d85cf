//! The mdBook dialect. The expected ids are those that mdBook 0.5.2 gives.

use super::*;

fn book() -> Site {
    Site::new(
        Dialect::MdBook,
        &[
            (
                "a.rs",
                "use x;\nfn main() {\n    // ANCHOR: body\n    go();\n    // ANCHOR_END: body\n}\n",
            ),
            ("v.toml", "1.2\n"),
        ],
    )
}

#[test]
fn heading_ids_are_mdbooks() {
    let text = "# `Vec<T>` & Co.\n# Step\n# Step\n# Step 1\n# Ünï Çode\n# हिन्दी\n# pd-x\n# <b>Raw</b> 🐙 ![i](i.png)\n# A {#own k=v}";
    let ids: Vec<_> = book()
        .render(text)
        .headings
        .into_iter()
        .map(|heading| heading.id)
        .collect();
    assert_eq!(
        ids,
        [
            "vect--co",
            "step",
            "step-1",
            "step-1-1",
            "ünï-çode",
            "हिनदी",
            "pd-x",
            "raw-",
            "own"
        ]
    );
}

#[test]
fn terms_and_footnotes_have_mdbooks_ids() {
    let ids = book().render("# F[^n]\n\n[^n]: x\n\nterm one\n: def").ids;
    assert_eq!(ids, ["f1", "footnote-n", "fr-n-1", "term-one"]);
}

#[test]
fn dollars_are_text() {
    assert_eq!(book().html("$x$ and $$\ny\n$$"), "<p>$x$ and $$\ny\n$$</p>");
}

#[test]
fn hidden_lines_stay_in_the_listing() {
    let book = book();
    let text = "```rust,ignore\n# use x;\n#\n  # a\n#[b]\n## c\n```";
    assert_eq!(book.code(text), "use x;\n\n  a\n#[b]\n# c\n");
    assert_eq!(book.html(text).matches("l boring").count(), 3);
    assert_eq!(
        book.html("```py,hidelines=~\n~a\n# b\n```")
            .matches("l boring")
            .count(),
        1
    );
    assert_eq!(book.code("```sh\n# a\n```"), "# a\n");
}

#[test]
fn rustdoc_include_hides_the_rest_of_the_file() {
    let text = "```rust\n{{#rustdoc_include a.rs:body}}\n```";
    assert_eq!(book().code(text), "use x;\nfn main() {\n    go();\n}\n");
    assert_eq!(book().html(text).matches("l boring").count(), 3);
}

#[test]
fn includes_act_everywhere_and_forgive_a_range_past_the_end() {
    let book = book();
    assert_eq!(
        book.html("`{{#include v.toml}}` `\\{{#title x}}`"),
        "<p><code>1.2</code> <code>{{#title x}}</code></p>"
    );
    assert_eq!(
        book.code("```rust [hl,1]\n{{#include a.rs:6:99}}\n```"),
        "}\n"
    );
    assert_eq!(
        book.code("```\n{\n{{#include a.rs:body}}\n```"),
        "{\n    go();\n"
    );
    assert_eq!(book.html("<!-- {{#include gone.rs}} -->"), "<!--  -->");
}

#[test]
fn an_include_acts_even_in_an_info_string() {
    assert!(
        book()
            .html("```{{#include v.toml}}")
            .contains("data-lang=\"1.2\"")
    );
}

#[test]
fn playground_is_a_listing_and_title_names_the_page() {
    let book = book();
    assert_eq!(book.code("{{#playground a.rs:body editable}}"), "go();\n");
    let document = book.render("{{#title It's a=b}}\n\nText");
    assert_eq!(
        (document.title.as_deref(), &*document.problems),
        (Some("It's a=b"), &[][..])
    );
}

#[test]
fn admonish_fences_hold_markdown() {
    let book = book();
    let html = book.html("- a\n\n  ````admonish bug title=\"A <b>\"\n  *b*\n  ```\n  {{#include v.toml}}\n  ```\n  ````\n  c\n- d");
    assert_eq!(
        html,
        "<ul><li><p>a</p><div class=\"callout callout-caution\" role=\"note\" id=\"admonition-a-b\"><p class=\"callout-title\">A &lt;b&gt;</p>\
         <p><em>b</em></p><figure class=\"listing\"><pre tabindex=\"0\"><code>1.2\n</code></pre></figure></div><p>c</p></li><li><p>d</p></li></ul>"
    );
    let html = book.html("```admonish info collapsible=true\nx\n```");
    assert!(
        html.starts_with("<details class=\"callout callout-note\"")
            && html.contains(">Info</summary><p>x</p></details>"),
        "{html}"
    );
}

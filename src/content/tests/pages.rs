use super::*;

fn site() -> TestSite {
    TestSite::new(&[
        ("part.md", "---\ntitle: Part\n---\nOne\n\n[two](gone.md)\n"),
        ("version.toml", "1.2 <b>\n"),
        (
            "a.rs",
            "mod m {\n    // ANCHOR: f\n    fn f() {\n        g();\n    }\n    // ANCHOR_END: f\n    const ANCHOR: u8 = 1;\n}\n",
        ),
    ])
}

#[test]
fn a_demo_is_never_inside_a_paragraph() {
    let site = site();
    assert_eq!(site.html("{{#demo a}}"), "[demo a]");
    assert_eq!(
        site.html("x\n{{#demo a}}\n{{#gallery b c}}\ny"),
        "<p>x\n</p>[demo a][gallery of 2]<p>y</p>"
    );
    assert_eq!(site.html("- {{#demo a}}"), "<ul><li>[demo a]</li></ul>");
    assert_eq!(
        site.html("<div>\n{{#demo a}}\n</div>"),
        "<div>[demo a]\n</div>"
    );
}

#[test]
fn controls_and_values_stay_in_their_sentence() {
    assert_eq!(
        site().html("{{#param a-b.c_d}} is **{{ #value a.e_f }}**."),
        "<p>[param a-b c_d] is <strong>[value a e_f]</strong>.</p>"
    );
}

#[test]
fn options_are_split_and_unquoted() {
    let text =
        "> {{#demo a seed = 7 caption=\"*x* }} \\\"`y`\\\"\n> z\" t=“curly one” u='it' wide}}";
    let document = site().render(text);
    let Part::Demo(demo) = &document.parts[1] else {
        panic!("{document:?}")
    };
    let options: Vec<_> = demo
        .options
        .iter()
        .map(|(key, value)| (&*key.text, &*value.text))
        .collect();
    assert_eq!(
        options,
        [
            ("seed", "7"),
            ("caption", "*x* }} \"`y`\" z"),
            ("t", "curly one"),
            ("u", "it"),
            ("wide", "")
        ]
    );
    assert_eq!(demo.options[2].0.place.to_string(), "page.md:2:6");
}

#[test]
fn directives_rest_in_code_comments_and_scripts() {
    let site = site();
    assert_eq!(
        site.html("`{{#include x}}` \\{{#demo a}}"),
        "<p><code>{{#include x}}</code> {{#demo a}}</p>"
    );
    assert_eq!(
        site.code("```\n{{#demo a}} \\{{#include x}} {{#each y}}\n```"),
        "{{#demo a}} {{#include x}} {{#each y}}\n"
    );
    for text in [
        "<!-- {{#demo a}} -->",
        "<script>'{{#demo a}}'</script>",
        "<div><!--\n{{#include x}} --></div>",
    ] {
        assert_eq!(site.html(text), text);
    }
    assert_eq!(site.html("\\\\{{#value a.b}}"), "<p>\\[value a b]</p>");
}

#[test]
fn a_misplaced_or_malformed_directive_is_reported_where_it_stands() {
    let site = site();
    for (text, problem) in [
        (
            "# A {{#demo a}}",
            "1:5 this directive cannot stand inside a heading",
        ),
        (
            "*{{#demo a}}*",
            "1:2 this directive cannot stand inside emphasis",
        ),
        (
            "[{{#param a.b}}](#)",
            "1:2 this directive cannot stand inside a link",
        ),
        (
            "![{{#value a.b}}](x)",
            "1:3 this directive cannot stand here",
        ),
        (
            "<i title='{{#value a.b}}'>",
            "1:11 this directive cannot stand here",
        ),
        ("a\n{{#demo a\n\n}}", "2:1 this directive is never closed"),
        ("{{#demo a b=\"c}}", "1:13 this quote is never closed"),
        ("{{#demo}}", "1:1 this directive needs the name of a demo"),
        ("{{#value score}}", "1:1 this directive needs `ID.NAME`"),
        ("{{#diff a.rs}}", "1:1 this directive needs two paths"),
        (
            "{{#include a.rs marks=1}}",
            "1:17 this directive has no option `marks`",
        ),
        (
            "{{#include a.rs mark=0}}",
            "1:22 `0` is not a value for `mark`",
        ),
        ("```c mark=2\nx\n```", "1:1 cannot mark line 2"),
    ] {
        let found = site.problem(text);
        assert!(
            found.starts_with(&format!("page.md:{problem}")),
            "{text}: {found}"
        );
    }
}

#[test]
fn including_a_folder_is_an_error_with_a_hint() {
    let problems = site().render("{{#include /}}").problems;
    assert!(
        problems[0].hint.as_ref().unwrap().contains("text file"),
        "{problems:?}"
    );
}

#[test]
fn a_place_that_runs_from_one_include_into_the_next_stays_in_the_first() {
    let site = TestSite::new(&[("b.md", "x >\n<div> <a href=")]);
    let place = &site.render("{{#include b.md}}{{#include b.md}}y>").links[0].place;
    assert_eq!(&place.source.text[place.range.clone()], "href=");
}

#[test]
fn likely_slips_are_pointed_out() {
    let site = site();
    for (text, problem) in [
        ("See [this][gone].", "1:5 the link `gone` is not defined"),
        ("> [!INFO]\n> a", "1:3 this is shown as a plain quote"),
        ("> [!NOTE] Title", "1:3 this is shown as a plain quote"),
        ("##\u{A0}Units", "1:1 this is no heading"),
        (
            "---\ntitle:\u{A0}A\n---",
            "2:7 the space after `title:` is a no-break space",
        ),
    ] {
        let found = site.problem(text);
        assert!(
            found.starts_with(&format!("page.md:{problem}")),
            "{text}: {found}"
        );
    }
    assert_eq!(
        site.html("[a] b[0][1][2] \u{1B}"),
        "<p>[a] b[0][1][2] \u{FFFD}</p>"
    );
}

#[test]
fn included_markdown_stays_in_its_container_and_keeps_its_places() {
    let site = site();
    let text = "> 1. {{#include part.md}}\n> 2. [three](x.md)";
    assert_eq!(
        site.html(text),
        "<blockquote><ol><li><p>One</p><p><a href=\"../gone.md\">two</a></p></li>\
         <li><p><a href=\"../x.md\">three</a></p></li></ol></blockquote>"
    );
    let places: Vec<_> = site
        .render(text)
        .links
        .iter()
        .map(|link| link.place.to_string())
        .collect();
    assert_eq!(places, ["part.md:6:7", "page.md:2:14"]);
}

#[test]
fn code_included_in_a_sentence_is_text() {
    assert_eq!(
        site().html("Use {{#include version.toml}}."),
        "<p>Use 1.2 &lt;b&gt;.</p>"
    );
}

#[test]
fn an_include_among_written_code_takes_the_indent_of_its_directive() {
    assert_eq!(
        site().code("```rust\nimpl A {\n  {{#include a.rs:f}}\n}\n```"),
        "impl A {\n  fn f() {\n      g();\n  }\n}\n"
    );
}

#[test]
fn markers_are_dropped_but_a_constant_named_anchor_is_code() {
    assert_eq!(
        site().code("{{#include a.rs:5:}}"),
        "    }\n    const ANCHOR: u8 = 1;\n}\n"
    );
}

#[test]
fn raw_html_passes_through_with_its_links_rewritten() {
    let site = site();
    let text = "<p id=a><IMG\n  SRC = 'a&amp;b.png' srcset=\"c.png 1x, d.png 2x\"><a name=b href=e.md>\n<a href='https://example.org'>";
    assert_eq!(
        site.html(text),
        "<p id=a><IMG\n src=\"../a&amp;b.png\" srcset=\"../c.png 1x, ../d.png 2x\"><a name=b href=\"../e.md\"><a href='https://example.org'>"
    );
    let document = site.render(text);
    assert_eq!(document.ids, ["a", "b"]);
    let links: Vec<_> = document
        .links
        .iter()
        .map(|link| (&*link.destination, link.is_image))
        .collect();
    assert_eq!(
        links,
        [
            ("a&b.png", true),
            ("c.png", true),
            ("d.png", true),
            ("e.md", false)
        ]
    );
    assert_eq!(document.links[0].place.to_string(), "page.md:2:3");
}

#[test]
fn generated_ids_give_way_to_the_authors() {
    let document = site().render(
        "# A\n# B\n# C {#a .wide}\n<i id=b></i>\n\n# हिन्दी ❤️\n# ?\n# PD main\n# Use {% y %}",
    );
    let ids: Vec<_> = document
        .headings
        .iter()
        .map(|heading| &*heading.id)
        .collect();
    assert_eq!(
        ids,
        [
            "a-1",
            "b-1",
            "a",
            "हिन्दी-",
            "section",
            "section-pd-main",
            "use--y-"
        ]
    );
    assert!(
        site()
            .problem("# A {#x}\n# B {#x}")
            .starts_with("page.md:2:1 another heading")
    );
}

#[test]
fn footnotes_are_numbered_as_they_are_cited() {
    let site = site();
    let html = site.html("[^b]: B {{#value a.b}}\n\n[^a]: A\n\nx[^A] y[^b] z[^a]");
    assert!(
        html.starts_with(
            "<p>x<sup class=\"footnote-ref\"><a id=\"fnref:1:1\" href=\"#fn:1\">1</a>"
        ),
        "{html}"
    );
    assert!(
        html.contains(
            "<li id=\"fn:2\"><p>B [value a b] <a class=\"footnote-back\" href=\"#fnref:2:1\""
        ),
        "{html}"
    );
    assert_eq!(html.matches("footnote-back").count(), 3);
    assert!(site.problem("[^a]: A").contains("never cited"));
}

#[test]
fn dollars_in_prose_are_not_math() {
    let site = site();
    assert_eq!(
        site.html("**$5**/**$10**, $1-$2"),
        "<p><strong>$5</strong>/<strong>$10</strong>, $1-$2</p>"
    );
    assert_eq!(
        site.html("- cheap $$\n- dear $$"),
        "<ul><li>cheap $$</li><li>dear $$</li></ul>"
    );
}

#[test]
fn a_formula_may_hold_lines_that_look_like_markdown() {
    for text in [
        "$$\na\n=\nb\n$$",
        "$$a\n- b\n+ c$$",
        "> $$\n> a\n> =\n>\n> b\n> $$",
        "- So $$a\n  =\n  b$$ holds",
    ] {
        let html = site().html(text);
        assert_eq!(
            html.matches("<math display=\"block\">").count(),
            1,
            "{html}"
        );
        assert!(
            !html.contains('$') && !html.contains("<h") && !html.contains("&gt;"),
            "{html}"
        );
    }
    assert!(site().problem("$$\na\n=\nb").contains("never closed"));
}

#[test]
fn a_declaration_lasts_to_the_end_of_its_cell() {
    let html =
        site().html(r"$$\begin{cases} \displaystyle \color{red} a & b \\ c & d \end{cases}$$");
    assert_eq!(
        (
            html.matches("<mtd").count(),
            html.matches("mathcolor").count()
        ),
        (4, 1),
        "{html}"
    );
}

#[test]
fn the_deepest_formula_does_not_overflow_the_stack() {
    let count = limits::FORMULA_PARTS;
    for latex in [
        "{".repeat(count) + &"}".repeat(count),
        "\\sqrt".repeat(count) + " x",
        "x^{".repeat(count / 2) + &"}".repeat(count / 2),
    ] {
        let document = site().render(&format!("$$\n{latex}\n$$"));
        assert!(!document.problems.has_errors());
        assert!(format!("{:?}", document.parts).contains("</math>"));
    }
}

#[test]
fn the_summary_is_the_first_whole_paragraph() {
    let text =
        "# T\n\n> quote\n\n![a](b.png)\n\nSet {{#param a.b}}.\n\nOne *two*\n`three`.\n\nFour.";
    assert_eq!(site().render(text).summary, "One two three.");
}

#[test]
fn front_matter_values_keep_their_spelling() {
    let read = |text: &str| front::read(&Source::new("content/a/index.md", text));
    for (written, title) in [
        ("1.10", "1.10"),
        ("No", "No"),
        ("007", "007"),
        ("true", "true"),
        ("1e3 # c", "1e3"),
        (">\n  a\n  b", "a b"),
        ("", "a"),
    ] {
        let meta = read(&format!("---\né: é\ntitle: {written}\n---\n"));
        assert_eq!((&*meta.title, &*meta.problems), (title, &[][..]));
    }
    let meta = read(
        "+++\nweight = 1_0\naliases = ['/x/']\ndate = 2026-03-04\n[extra]\nb = [1]\n+++\n# *A* `b` {#c}",
    );
    assert_eq!(
        (&*meta.title, meta.order, &*meta.redirects[0].text),
        ("A b", Some(10.0), "/x/")
    );
    assert_eq!(
        serde_json::to_string(&meta.extra).unwrap(),
        r#"{"extra":{"b":[1]}}"#
    );
}

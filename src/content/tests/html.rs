//! Raw HTML that is left open or holds code, and text that must not become markup.

use super::*;

fn site() -> TestSite {
    TestSite::new(&[("open.md", "\nA <style> b\n")])
}

/// The HTML of a page that has only warnings, and where they are.
#[track_caller]
fn warned(text: &str) -> (String, Vec<String>) {
    let document = site().render(text);
    assert!(!document.problems.iter().any(Problem::is_error));
    let [Part::Html(html)] = &document.parts[..] else {
        panic!("{document:?}")
    };
    let places = document.problems.iter().flat_map(|problem| &problem.place);
    (
        html.replace('\n', ""),
        places.map(ToString::to_string).collect(),
    )
}

#[test]
fn what_is_never_closed_becomes_text_or_is_closed() {
    for (text, html, place) in [
        ("A <SCRIPT> b", "<p>A &lt;SCRIPT&gt; b</p>", "1:3"),
        ("A<canvas>b", "<p>A&lt;canvas&gt;b</p>", "1:2"),
        (
            "<style>\n\n*a*",
            "<p>&lt;style&gt;</p><p><em>a</em></p>",
            "1:1",
        ),
        (
            "> <!-- a\n>\n> *b*",
            "<blockquote><p>&lt;!-- a</p><p><em>b</em></p></blockquote>",
            "1:3",
        ),
        (
            "<?php\n\n<i>*a*</i>",
            "<p>&lt;?php</p><p><i><em>a</em></i></p>",
            "1:1",
        ),
        (
            "<div><a b='c>\n\n<i>'</i>",
            "<div>&lt;a b='c><p><i>'</i></p>",
            "1:6",
        ),
        (
            "<script src=//a />\n\n*b*",
            "<script src=//a /></script><p><em>b</em></p>",
            "1:1",
        ),
        (
            "> a <iframe\n> id=b /> c",
            "<blockquote><p>a <iframeid=b /></iframe> c</p></blockquote>",
            "1:5",
        ),
        (
            "<video loop>\n<source>\na",
            "<video loop><source></video>a",
            "1:1",
        ),
        (
            "<details>\n<summary>a</summary>\n\nb",
            "<details><summary>a</summary><p>b</p></details>",
            "1:1",
        ),
        (
            "A <plaintext></plaintext>",
            "<p>A &lt;plaintext&gt;</plaintext></p>",
            "1:3",
        ),
    ] {
        assert_eq!(
            warned(text),
            (html.to_owned(), vec![format!("page.md:{place}")])
        );
    }
    assert_eq!(warned("{{#include open.md}}").1, ["open.md:2:3"]);
}

#[test]
fn the_end_of_a_later_element_does_not_close_an_earlier_one() {
    let (html, places) = warned("A <script> b <title> [c][d]\n\n<script>e</script>");
    assert_eq!(
        html,
        "<p>A &lt;script&gt; b &lt;title&gt; [c][d]</p><script>e</script>"
    );
    assert_eq!(places, ["page.md:1:3", "page.md:1:14", "page.md:1:22"]);
    assert_eq!(warned("<p><!-- a\n\nb\n\n<!-- c -->").1, ["page.md:1:4"]);
    assert_eq!(
        warned("<script> goes last.\n\n<script>a</script>").0,
        "<p>&lt;script&gt; goes last.</p><script>a</script>"
    );
    assert_eq!(
        warned("<!-- a\n\nb\n\n<!-- c -->"),
        (
            "<!-- ab<!-- c -->".to_owned(),
            vec!["page.md:1:1".to_owned()]
        )
    );
}

#[test]
fn what_is_closed_is_left_alone() {
    for text in [
        "<noscript>\n\n*a*\n\n</noscript>",
        "A <textarea>b</textarea> <!-- <script> -->",
        "<script>'<script><!-- <style>'</script>",
        "<script>a = `\n\n<script><\\/script>`</script>",
        "<div><!--\n\na\n\n<p>--></div>",
        "<template>\n<template>\n\na\n\n</template></template>",
        "<svg><title/><style/></svg> <svg/> <math/>",
        "`<script>` ![<style>](//a) <i title='<xmp>'> \\<title> a <!-- b",
    ] {
        assert_eq!(warned(text).1, [""; 0], "{text}");
    }
}

#[test]
fn addresses_in_styles_and_scripts_are_rewritten() {
    let site = site();
    assert_eq!(
        site.html("<p style='a:url(&quot;b c.png&quot;);d:url(#e)'><style>@import \"f\\'.css\";/*url(g)*/</style>"),
        "<p style=\"a:url('../b%20c.png');d:url(#e)\"><style>@import url('../f%27.css');/*url(g)*/</style>"
    );
    let script = |kind: &str, up: &str| {
        format!(
            "<script type={kind}>import '{up}./a.js'; export * from \"{up}./b.js\"; import(`{up}./c.js`);\
             import 'lit'; import(`./${{d}}`); \"import './e.js'\"; // import './f.js'\n</script>"
        )
    };
    assert_eq!(site.html(&script("module", "")), script("module", "../"));
    assert_eq!(
        site.html(&script("text/plain", "")),
        script("text/plain", "")
    );
    assert_eq!(
        site.problem("<style>\na { b: url(gone.png) }\n</style>"),
        "page.md:2:8 broken link: there is nothing at `gone.png`"
    );
}

#[test]
fn the_text_of_a_formula_stays_text() {
    for (latex, text) in [
        (r"\operatorname{Vec<T>}", ">Vec&lt;T&gt;</mi>"),
        (
            r"\operatorname*{</mo><style>}_a",
            ">&lt;/mo&gt;&lt;style&gt;</mi>",
        ),
        (
            r"\operatornamewithlimits {\lt b\gt\&lt;}",
            ">&lt;b&gt;&amp;lt;</mi>",
        ),
        (r"\operatorname\text{<b>}", ">&lt;b&gt;</mtext>"),
        (r"\operatorname<b", ">&lt;</mi>"),
        ("\\operatorname{\u{FDD2}<b>}", ">&lt;b&gt;</mi>"),
        (r"\text{<b>\&}", ">&lt;b&gt;&amp;</mtext>"),
    ] {
        let html = site().html(&format!("${latex}$"));
        assert!(html.contains(text), "{latex}: {html}");
    }
}

#[test]
fn cells_past_the_header_are_pointed_out() {
    let site = site();
    let problem = site.problem("> a | b\n> -|-\n> | $|v|$ | speed |");
    assert!(
        problem.starts_with("page.md:3:9 this is left out"),
        "{problem}"
    );
    site.html("| a | b |\n|-|-|\n| c \\| d | e | |\n| f |\ng | h\n");
}

#[test]
fn words_that_yaml_drops_are_pointed_out() {
    let site = site();
    for (yaml, problem) in [
        ("title: Leçon #1 b", "2:14 `#1 b` is left out"),
        ("description: #1 fan", "2:14 `#1 fan` is left out"),
        ("tags:\n  - #rust", "3:5 `#rust` is left out"),
        ("a: {b: c #d\n }", "2:10 `#d` is left out"),
        ("title: !Important news", "2:8 `!Important` is left out"),
        ("title: &mut self", "2:8 `&mut` is left out"),
        ("title: Null", "2:8 `Null` is left out"),
    ] {
        let found = site.problem(&format!("---\n{yaml}\n---\n"));
        assert!(found.starts_with(&format!("page.md:{problem}")), "{found}");
    }
    site.html(
        "---\n#a\ntitle: C# # b\norder: 1 #c\nd: 'e #f' #g\nh: |\n  i #j\nk: &l m\nn: *l\no: !!str 1\np:\n  #q\n---\n",
    );
}

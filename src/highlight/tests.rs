use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::language::NAMES;
use super::*;

/// Asserts that the code has each `class:text` token.
#[track_caller]
fn has(language: &str, code: &str, tokens: &str) {
    let html = Highlighted::new(Language::named(language), code).html;
    for token in tokens.split(' ') {
        let (class, text) = token.split_once(':').unwrap();
        let span = format!("<span class=\"{class}\">{text}</span>");
        assert!(html.contains(&span), "{language} lacks {token}: {html}");
    }
}

#[test]
fn every_language_is_highlighted() {
    has(
        "rust",
        "#[test]\nfn go<'a>(w: &mut World) { w.x = MAX.min(1.5); say!(\"a\\n\"); Some(1) } //c",
        "m:#[test] k:fn f:go v:'a k:mut t:World p:x n:MAX f:min n:1.5 m:say! e:\\n t:Some c://c",
    );
    has(
        "js",
        "const a = `x${b.c(1)}`; this.d = new Map(/r/);",
        "k:const s:`x e:${ f:c n:1 v:this p:d t:Map s:/r/",
    );
    has(
        "TS",
        "interface A { b: number }",
        "k:interface t:A p:b t:number",
    );
    has("tsx", "let a: T = <div id=\"x\" />;", "t:T g:div p:id");
    has(
        "html",
        "<p id=\"a\">&lt;</p><script>let a</script><style>b { top: 0 }</style>",
        "g:p p:id s:\"a\" e:&amp;lt; k:let p:top",
    );
    has(
        "css",
        "@media print { .a { top: calc(1px) } }",
        "k:@media g:a p:top f:calc n:1px",
    );
    has(
        "toml",
        "[a.b]\nc = \"d\" #e\nf = 1",
        "g:a.b p:c s:\"d\" c:#e n:1",
    );
    has(
        "json",
        "{\"a\": [\"b\", 1, null]}",
        "p:\"a\" s:\"b\" n:1 n:null",
    );
    has("yml", "a: b #c\nd: [1, true]", "p:a s:b c:#c n:1 n:true");
    has("sh", "if ls $A; then echo 'b'; fi", "k:if f:ls v:$A s:'b'");
    has("console", "$ cargo test\nif output", "c:$ f:cargo");
    has(
        "py",
        "@a\ndef b(c: int): return f'{c.d}', None",
        "m:@a k:def f:b t:int p:d n:None",
    );
    has(
        "c",
        "#include <a.h>\nint main(void) { return 0; }",
        "m:#include t:int f:main k:return n:0",
    );
    has(
        "glsl",
        "uniform vec2 a; void main() { b(1.0); }",
        "k:uniform t:vec2 f:main n:1.0",
    );
    has(
        "wgsl",
        "@vertex fn main(p: vec2f) -> Out { /*a/*b*/c*/ return f(p.x, 1e-3); }",
        "m:@vertex k:fn f:main t:vec2f t:Out c:/*a/*b*/c*/ p:x n:1e-3",
    );
    has("diff", "@@\n-a\n+b\n c", "m:@@ d:-a i:+b");
}

#[test]
fn names_are_in_the_order_of_the_enum() {
    for (index, (language, _)) in NAMES.iter().enumerate() {
        assert_eq!(*language as usize, index);
    }
}

#[test]
fn each_line_of_a_long_token_is_whole_with_its_indent_outside() {
    let code = Highlighted::new(Some(Language::Rust), "  /* a\n\n   b */");
    let lines: Vec<&str> = code.lines().collect();
    assert_eq!(
        lines,
        [
            "  <span class=\"c\">/* a</span>",
            "",
            "   <span class=\"c\">b */</span>"
        ]
    );
}

#[test]
fn a_file_has_an_id_on_every_line() {
    let html = file(None, &Highlighted::new(None, "<a>\nb\n"), "a-L");
    assert!(
        html.contains("<span class=\"l\" data-n=\"1\" id=\"a-L1\">&lt;a&gt;\n</span>"),
        "{html}"
    );
    assert_eq!(html.matches("data-n").count(), 2);
}

#[test]
fn code_that_would_stall_or_crash_a_grammar_stays_plain() {
    let stairs: String = (0..300).map(|depth| " ".repeat(depth) + "a:\n").collect();
    for (language, code) in [
        (Language::Yaml, "- ".repeat(300) + "a"),
        (Language::Yaml, stairs),
        (Language::Html, "<a>".repeat(5000)),
        (Language::Css, "a:b ".repeat(5000)),
        (Language::Json, "[1]".repeat(100_000)),
    ] {
        assert!(
            Highlighted::new(Some(language), &code).is_plain,
            "{language:?}"
        );
    }
}

#[test]
fn long_sound_code_is_within_bounds() {
    for (language, code) in [
        (Language::Rust, include_str!("items.rs").repeat(5)),
        (
            Language::Yaml,
            "é:\n  - b: \"한\" # d\n    e: [1]\n".repeat(500),
        ),
        (Language::Css, "a:hover { top: 0; b:c }\n".repeat(500)),
        (
            Language::Shell,
            "if a \"$b\"; then\n  cat <<E\nc\nE\nfi\n".repeat(500),
        ),
        (
            Language::Python,
            "def a():\n    # b\n    return f'{c}é'\n\n".repeat(500),
        ),
    ] {
        assert!(
            parse::parse(language, &code).is_some_and(|tree| !tree.root_node().has_error()),
            "{language:?}"
        );
    }
}

fn outline(language: Language, code: &str) -> Vec<String> {
    let items = items(language, code).unwrap();
    items
        .iter()
        .map(|item| {
            format!(
                "{} {:?}",
                item.qualified.as_ref().unwrap_or(&item.path),
                item.lines
            )
        })
        .collect()
}

#[test]
fn rust_items_take_their_docs_and_attributes() {
    let code = "//! Crate.\n/// Doc.\n#[derive(Clone)]\nstruct A<T> {\n    x: T, // of x\n    y: T,\n}\n\
                // Apart.\n\nimpl<T> fmt::Debug for A<T> {\n    /// Doc.\n    fn fmt() {}\n}\n";
    assert_eq!(
        outline(Language::Rust, code),
        [
            "A 1..=6",
            "A::x 4..=4",
            "A::y 5..=5",
            "impl Debug for A 9..=12",
            "<A as Debug>::fmt 10..=11"
        ]
    );
}

#[test]
fn items_in_other_languages() {
    let code =
        "/** Doc. */\nexport class A {\n  /** Doc. */\n  b() {}\n}\nexport const c = () => {\n};\n";
    assert_eq!(
        outline(Language::JavaScript, code),
        ["A 0..=4", "A::b 2..=3", "c 5..=6"]
    );
    let code = "class A:\n    x = 1\n    @property\n    def b(self):\n        pass\n";
    assert_eq!(
        outline(Language::Python, code),
        ["A 0..=4", "A::x 1..=1", "A::b 2..=4"]
    );
    let code = "#define N 1\n// Doc.\nint *f(void) {\n}\n";
    assert_eq!(outline(Language::C, code), ["N 0..=0", "f 1..=3"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn highlighting_keeps_the_text(
        index in 0..NAMES.len(),
        code in r#"(fn |def |\$ |<script>|<<E|/\*|\*/|\$\{|[ -~]|["'`\\\n\t{}()é한]){0,60}"#,
    ) {
        let html = Highlighted::new(Some(NAMES[index].0), &code).html;
        let bare: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
        prop_assert_eq!(bare.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"), &*code);
        for item in items(NAMES[index].0, &code).into_iter().flatten() {
            prop_assert!(*item.lines.end() < code.lines().count());
        }
    }
}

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
fn what_looks_like_a_string_or_a_comment_need_not_be_one() {
    has(
        "rust",
        "let a = ('\"', r#\"b\"c\"#, 1..2, d.0.1); 'e: loop {} /* /* */ */ f::<u8>()",
        "s:'\"' s:r#\"b\"c\"# n:1 n:2 n:0 v:'e k:loop f:f t:u8",
    );
    has(
        "js",
        "a = b / 2 / c; d = /[/']/g; set(of); e = { if: 1 }; f = <p>it's {3}</p>; let g",
        "n:2 s:/[/']/g f:set p:if g:p n:3 k:let",
    );
    has("py", "a = '''\n#b'''; match = 1 #c", "s:#b''' n:1 c:#c");
    has(
        "sh",
        "A=b c a#b \"$(d)\" <<E\ne'\nE\nf",
        "v:A f:c f:d s:e' f:f",
    );
    has(
        "yaml",
        "a: |\n  b:c\nd: http://e#f",
        "s:b:c p:d s:http://e#f",
    );
    has(
        "css",
        "a:hover { b: url(//c;d) #fff }",
        "p:b s://c;d n:#fff",
    );
}

#[test]
fn the_library_has_the_other_languages() {
    has(
        "c++",
        "#include <a>\nclass A { int b() { return 1; } }; //c",
        "m:#include k:class t:A t:int f:b n:1 c://c",
    );
    has(
        "csharp",
        "class A { void B() { C(\"d\\n\"); } }",
        "k:class t:A t:void f:B f:C e:\\n",
    );
    has(
        "gdscript",
        "func a():\n\treturn 1 #b",
        "k:func f:a k:return n:1 c:#b",
    );
    has(
        "lua",
        "local function a() return nil end --b",
        "k:local f:a n:nil c:--b",
    );
    has(
        "java",
        "class A { @Override int b() {} }",
        "k:class t:A m:@Override f:b",
    );
    has(
        "go",
        "func a() int { return 'b' }",
        "k:func f:a t:int k:return",
    );
    has(
        "hlsl",
        "float4 Main(float2 a : UV) { return 1; }",
        "t:float4 f:Main k:return",
    );
    has(
        "powershell",
        "if ($a) { Get-Item 'b' } #c",
        "k:if v:$a f:Get-Item s:'b' c:#c",
    );
    has("cpp", "Vec2 a = MAX * 2.5f;", "t:Vec2 n:MAX n:2.5f");
    has("asm", "mov eax, 1 ;a", "k:mov n:1 c:;a");
    has("php", "echo 'a'; //b", "s:'a' c://b");
    assert!(catalog().lines().count() > 170);
    for plain in ["text", "mermaid", "no-such-language", ""] {
        assert_eq!(Language::named(plain), None);
    }
    let shown = |path, text| Language::of_shown_file(path, text).map(Language::name);
    assert_eq!(shown("a/b.h", "int c;"), Some("c"));
    assert_eq!(shown("a/b.h", "class C;"), Some("cpp"));
    assert_eq!(shown("a/CMakeLists.txt", ""), shown("b.cmake", ""));
    assert_eq!(shown("a/notes.txt", ""), None);
    assert!(credits().contains("Permission is hereby granted"));
}

#[test]
fn a_session_gives_its_commands() {
    let session =
        "$ a \\\n>  b\nout\n> npm\nada@host:~$ cat <<E\nc\nE\nPS C:\\> d\n$ e '<<F'\nout\n";
    let typed = "a \\\n b\ncat <<E\nc\nE\nd\ne '<<F'";
    assert_eq!(commands(session).as_deref(), Some(typed));
    assert_eq!(commands("only output\n"), None);
}

#[test]
fn code_past_a_limit_stays_plain() {
    let is_plain = |name, code: &str| Highlighted::new(Language::named(name), code).is_plain;
    assert!(is_plain("json", &"[1]".repeat(100_000)));
    assert!(is_plain("lua", &"a = 1 ".repeat(200)));
    assert!(!is_plain("lua", &("a = 1 ".repeat(200) + "\nb = 2")));
    assert!(parse(Language::Html, &"<a>".repeat(5000)).is_none());
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for (name, opening) in [
        ("js", "`${"),
        ("js", "<a b={"),
        ("sh", "\"$("),
        ("py", "f'{"),
    ] {
        assert!(!Highlighted::new(Language::named(name), &opening.repeat(20_000)).is_plain);
    }
    let nested = "struct A {".repeat(5000) + &"};".repeat(5000);
    assert_eq!(items(Language::Hlsl, &nested).unwrap().len(), 25);
}

#[test]
fn long_sound_code_is_within_bounds() {
    let python = "def a():\n    # b\n    return f'{c}é'\n\n".repeat(500);
    for (language, code) in [
        (Language::Rust, include_str!("items.rs").repeat(5)),
        (Language::Python, python),
    ] {
        assert!(
            parse(language, &code).is_some_and(|tree| !tree.root_node().has_error()),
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
        name in prop::sample::select(Vec::from_iter(
            NAMES.iter().map(|(_, names)| names[0]).chain(["cpp", "cs", "java", "go", "lua", "gd"])
        )),
        code in r#"(fn |def |func |class |operator|function |\$ |<script>|<<E|/\*|\*/|\$\{|[ -~]|["'`\\\n\t{}()é한]){0,60}"#,
    ) {
        let language = Language::named(name).unwrap();
        let html = Highlighted::new(Some(language), &code).html;
        let bare: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
        prop_assert_eq!(bare.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"), &*code);
        for item in items(language, &code).into_iter().flatten() {
            prop_assert!(*item.lines.end() < code.lines().count());
        }
    }
}

use super::*;

/// Asserts the items of the code, each as its fullest path and its lines.
#[track_caller]
fn finds(language: &str, code: &str, expected: &[&str]) {
    let found = crate::highlight::items(Language::named(language).unwrap(), code).unwrap();
    let found = found.iter().map(|item| {
        let path = item.qualified.as_ref().unwrap_or(&item.path);
        format!("{path} {:?}", item.lines)
    });
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn cpp() {
    let code = r#"#define TWICE(x) \
    { x; x;
namespace game {
/// A ball.
template <class T = int>
class API Ball : public Body<T> {
    GENERATED_BODY()
public:
    UPROPERTY(Edit)
    float x, y = 0; // of y
    Ball() : x{0}, y(0) { say("}"); }
    bool operator==(const Ball& other) const;
    enum class Kind { Soft, Hard = 2 };
};
}
#if WIDE
void Ball::move(std::vector<int> by, float dt = 1) {
#else
void Ball::move() {
#endif
    char c = '}';
}
Ball::~Ball() {}
"#;
    finds(
        "cpp",
        code,
        &[
            "TWICE 0..=1",
            "game 2..=14",
            "game::Ball 3..=13",
            "game::Ball::x 8..=9",
            "game::Ball::y 8..=9",
            "game::Ball::Ball() 10..=10",
            "game::Ball::operator==(const Ball&)const 11..=11",
            "game::Ball::Kind 12..=12",
            "game::Ball::Kind::Soft 12..=12",
            "game::Ball::Kind::Hard 12..=12",
            "Ball::move(std::vector<int>, float) 16..=21",
            "Ball::~Ball() 22..=22",
        ],
    );
}

#[test]
fn a_header_with_methods_is_cpp() {
    let code = "struct Body {\n    Body();\n    void Stop() { v = 0; }\n};\n";
    finds(
        "h",
        code,
        &["Body 0..=3", "Body::Body() 1..=1", "Body::Stop() 2..=2"],
    );
}

#[test]
fn csharp() {
    let code = r#"using System;
namespace Game.Play;

/// <summary>The hero.</summary>
[Serializable]
public class Hero<T> : Node where T : class
{
    #region State
    [Range(0, 1)] int[] lives = { 1 };
    public float Speed { get; set; } = 2;
    #endregion
    public (int, int) Cell(ref Map<int, T> map) => (1, 2);
    void Say()
    {
        Log($"{lives}}}", @"\");
    }
    record Hit(int Damage);
}
"#;
    finds(
        "cs",
        code,
        &[
            "Game::Play 1..=17",
            "Game::Play::Hero 3..=17",
            "Game::Play::Hero::lives 8..=8",
            "Game::Play::Hero::Speed 9..=9",
            "Game::Play::Hero::Cell(ref Map<int, T>) 11..=11",
            "Game::Play::Hero::Say() 12..=15",
            "Game::Play::Hero::Hit 16..=16",
        ],
    );
}

#[test]
fn java() {
    let code = r#"package a.b;
enum Move implements Step {
    UP(1) { int f() { return 0; } },
    DOWN(2);

    /**
     * Goes {@code far}.
     */
    @Override @Deprecated(since = "1")
    public <T> List<T> go(final int[] far, String... why) throws Fault {
    }
}
"#;
    finds(
        "java",
        code,
        &[
            "Move 1..=11",
            "Move::UP 2..=2",
            "Move::DOWN 3..=3",
            "Move::go(int[], String...) 5..=10",
        ],
    );
}

#[test]
fn a_brace_in_a_text_block_opens_nothing() {
    let code = "class A {\n  String s = \"\"\"\n  é {\n  \"\"\";\n  void f() {}\n}\n";
    for language in ["java", "cs"] {
        finds(language, code, &["A 0..=5", "A::s 1..=3", "A::f() 4..=4"]);
    }
}

#[test]
fn go() {
    let code = "package a\n\nconst (\n\t// Doc.\n\tA = iota\n\tB\n)\n\ntype Grid[T any] struct {\n\tw, h int\n\tsync.Mutex\n}\n\n\
                // Doc.\nfunc (g *Grid[T]) At(x int) interface{} {\n\treturn `}`\n}\nfunc main() {}\n";
    finds(
        "go",
        code,
        &[
            "A 3..=4",
            "B 5..=5",
            "Grid 8..=11",
            "Grid::w 9..=9",
            "Grid::h 9..=9",
            "Grid::At 13..=16",
            "main 17..=17",
        ],
    );
}

#[test]
fn lua() {
    let code = "local M = {\n  size = 1,\n  new = function() end,\n}\n--- Doc.\nfunction M:go(dt)\n  \
                for i = 1, 2 do if i then say('end') end end\n  local function step()\n  end\nend\n";
    finds(
        "lua",
        code,
        &[
            "M 0..=3",
            "M::size 1..=1",
            "M::new 2..=2",
            "M::go 4..=9",
            "M::go::step 7..=8",
        ],
    );
}

#[test]
fn gdscript() {
    let code = "class_name Hero\nextends Node\n\n@export_group(\"A\")\n@export var speed := [\n1]\n\n## Doc.\n@rpc\n\
                static func go():\n\tvar a = 1\n\n\treturn a\n\n# Apart.\n\nclass Arm:\n\tfunc wave():\n\t\tpass\n";
    finds(
        "gd",
        code,
        &[
            "Hero 0..=18",
            "Hero::speed 4..=5",
            "Hero::go 7..=12",
            "Hero::Arm 16..=18",
            "Hero::Arm::wave 17..=18",
        ],
    );
}

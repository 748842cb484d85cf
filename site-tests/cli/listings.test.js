// Includes, diffs and highlighting, as the binary builds them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, compileQuickly } from "../support/index.js";

compileQuickly();

const RULES = `use std::fmt;

/// The player.
#[derive(Clone)]
pub struct Collector {
    speed: f32,
}

impl Collector {
    /// Moves on.
    pub fn update(&mut self) {
        // ANCHOR: step
        self.speed += 1.0;
        // ANCHOR_END: step
    }

    pub fn speed(&self) {}
}

impl fmt::Debug for Collector {
    fn fmt() {}
}

impl fmt::Display for Collector {
    fn fmt() { display }
}
`;

const GAME = `export class Game {
  /** One frame. */
  tick(dt) {
    this.time += dt;
  }
}
`;

function site(markdown, files = {}) {
  return new Site({
    "templates/page.html": "{{ page.content }}",
    "content/page.md": markdown,
    "code/rules.rs": RULES,
    "code/my game.js": GAME,
    ...files,
  });
}

async function render(markdown, files) {
  const built = site(markdown, files);
  assert.doesNotMatch((await built.build()).stderr, /warning/);
  return built.output("page/index.html");
}

const fence = (directive, info = "rust") => `\`\`\`${info}\n${directive}\n\`\`\`\n`;
const all = (html, pattern) => [...html.matchAll(pattern)].map((match) => match[1]);
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const withoutTags = (html) => html.replace(/<[^>]*>|&\w+;/g, (piece) => ENTITIES[piece] ?? "");
const listings = (html) => all(html, /<code>(.*?)<\/code>/gs).map(withoutTags);

test("every form of include gives its lines, without their shared indent", async () => {
  const forms = {
    "/code/my game.js": GAME,
    "../code/rules.rs:step": "self.speed += 1.0;\n",
    "/code/rules.rs:5:7": "pub struct Collector {\n    speed: f32,\n}\n",
    "/code/rules.rs:6": "speed: f32,\n",
    "/code/rules.rs::1": "use std::fmt;\n",
    "/code/rules.rs:25:": "    fn fmt() { display }\n}\n",
    "/code/rules.rs#Collector": RULES.split("\n\n")[1] + "\n",
    "/code/rules.rs#Collector::update":
      "/// Moves on.\npub fn update(&mut self) {\n    self.speed += 1.0;\n}\n",
    "/code/rules.rs#Collector::speed": "pub fn speed(&self) {}\n",
    "/code/rules.rs#<Collector as Display>::fmt": "fn fmt() { display }\n",
    "/code/rules.rs#impl Debug for Collector": RULES.split("\n\n")[4] + "\n",
    "/code/my game.js#Game.tick": "/** One frame. */\ntick(dt) {\n  this.time += dt;\n}\n",
    "/code/my game.js#tick": "/** One frame. */\ntick(dt) {\n  this.time += dt;\n}\n",
  };
  const directives = Object.keys(forms).map((form) => `{{#include ${form}}}`);
  for (const page of [directives.map((text) => fence(text)).join(""), directives.join("\n\n")]) {
    assert.deepEqual(listings(await render(page)), Object.values(forms));
  }
});

test("an included listing has a caption, the file's line numbers, and marks", async () => {
  const html = await render(fence("{{#include /code/rules.rs#Collector::update}}", "rust mark=3"));
  assert.deepEqual(all(html, /<figcaption>(.*)<\/figcaption>/g).map(withoutTags), [
    "code/rules.rs Collector::update",
  ]);
  assert.deepEqual(all(html, /data-n="(\d+)"/g), ["10", "11", "13", "15"]);
  assert.deepEqual(all(html, /class="l mark" data-n="(\d+)"/g), ["13"]);
  assert.match(html, /<span class="f">update<\/span>/);
  const plain = await render('{{#include /code/rules.rs:1 numbers=false title=""}}');
  assert.doesNotMatch(plain, /figcaption|data-n/);
});

test("written code takes numbers, marks and a title from its fence", async () => {
  const html = await render(fence("a\nb\nc", 'js numbers {1,3} title="a b.js"'));
  assert.match(html, /<figcaption><span>a b.js</);
  assert.deepEqual(all(html, /class="l mark" data-n="(\d+)"/g), ["1", "3"]);
});

test("known languages are highlighted, and any other is plain text", async () => {
  const samples = {
    "rust,ignore": "fn a() {}",
    JavaScript: "let a",
    ts: "type A = 1",
    html: "<p>",
    css: "a { top: 0 }",
    toml: "a = 1",
    json: "[1]",
    yaml: "a: 1",
    sh: "echo $a",
    python: "def a(): pass",
    c: "int a;",
    glsl: "uniform vec2 a;",
    wgsl: "var<uniform> a: f32;",
    diff: "+a",
    cobol: "DISPLAY 'a'.",
    unheard: "if <a> 1",
  };
  const page = Object.entries(samples).map(([language, code]) => fence(code, language));
  const blocks = all(await render(page.join("")), /<code>(.*?)<\/code>/gs);
  assert.equal(blocks.pop(), "if &lt;a&gt; 1\n");
  assert.equal(blocks.filter((block) => /<span class="[a-z]">/.test(block)).length, 15);
});

const HERO = `namespace Game {
    class Hero {
        Hero() { }
        // Jumps.
        void Jump() { }
        [Rpc]
        void Jump(float height, List<int> by) { }
    }
}
`;

test("an overload is named by its types, and a miss says how", async () => {
  const files = { "C#/Hero.cs": HERO, "hero.lua": "function Hero:jump()\nend\n" };
  const include = (path) => `{{#include /${path}}}\n`;
  const items = ["Jump()", "Hero.Jump(float,List< int >)", "Hero.Hero", "Hero"];
  const paths = [...items.map((item) => `C#/Hero.cs#${item}`), "hero.lua#Hero:jump"];
  assert.deepEqual(listings(await render(paths.map(include).join(""), files)), [
    "// Jumps.\nvoid Jump() { }\n",
    "[Rpc]\nvoid Jump(float height, List<int> by) { }\n",
    "Hero() { }\n",
    HERO.match(/^ {4}.*\n/gm)
      .map((line) => line.slice(4))
      .join(""),
    files["hero.lua"],
  ]);
  const misses = ["Jump", "Jump(int)", "Jmup", "Nothing"].map((item) => `C#/Hero.cs#${item}`);
  const reports = (await site(misses.map(include).join(""), files).fail()).split(/^error/m);
  assert.match(reports[1], /names 2 items[^]*`Game::Hero::Jump\(\)` \(line 4\)/);
  assert.match(reports[2], /as in .*`Game::Hero::Jump\(float, List<int>\)`/);
  assert.match(reports[3], /did you mean `Game::Hero::Jump`/);
  assert.match(reports[4], /its items include `Game`, `Game::Hero`/);
});

test("neighbouring tabs are one set, until a label repeats or anything comes between", async () => {
  const tab = (label) => fence("a", `text tab="${label}"`);
  const page = [
    tab("A") + fence("{{#include /code/rules.rs:1 tab=B}}"),
    "{{#include /code/rules.rs:1 tab=C}}\n{{#diff /code/rules.rs:1 /code/rules.rs:3 tab=D}}\n",
    tab("A"),
    "Words.\n",
    tab("B") + fence("no tab") + tab("C"),
    "- {{#include /code/rules.rs:1 tab=E}}\n  {{#include /code/rules.rs:1 tab=F}}\n",
  ];
  const html = await render(page.join("\n"));
  const sets = html.split('class="pd-tabs"').slice(1);
  const labels = sets.map((set) => all(set, /"pd-tab-label">(.*?)</g).join(""));
  assert.deepEqual(labels, ["ABCD", "A", "B", "C", "EF"]);
  assert.equal(html.match(/<div/g).length, html.match(/<\/div/g).length);
  assert.equal(html.match(/<script/g).length, 1);
  assert.match(await site(tab("")).fail(), /this tab has no label\n.*page.md:1:1/);
});

test("nothing acts in a literal fence", async () => {
  const text = "{{#include /code/rules.rs:1}}\n\\{{#demo a}}";
  const page = fence(text, "text literal") + fence(text, 'text title="a literal b"');
  assert.deepEqual(listings(await render(page)), [`${text}\n`, "use std::fmt;\n{{#demo a}}\n"]);
});

test("an include in a list item or quote is one whole listing, even if it holds a fence", async () => {
  const inner = "    a\n\n    ```\n    - b\n    ```\n";
  const include = fence("{{#include /code/a.txt}}", "text");
  const indent = (margin) => include.replace(/^(?=.)/gm, margin);
  const html = await render(`1. One\n\n${indent("   ")}2. Two\n\n${indent("> ")}> End`, {
    "code/a.txt": inner,
  });
  assert.deepEqual(listings(html), Array(2).fill("a\n\n```\n- b\n```\n"));
  assert.equal(
    html.replace(/<figure.*?<\/figure>/gs, "[]").replaceAll("\n", ""),
    "<ol><li><p>One</p>[]</li><li><p>Two</p></li></ol><blockquote>[]<p>End</p></blockquote>",
  );
});

test("a diff shows the change between two items, and leaves out distant lines", async () => {
  const body = (last) => `fn f() {\n${"    same();\n".repeat(9)}    ${last}();\n}\n`;
  const html = await render("{{#diff /old.rs#f /new.rs#m::f context=1}}", {
    "old.rs": body("before"),
    "new.rs": `mod m {\n${body("after").replace(/^(?=.)/gm, "    ")}}\n`,
  });
  assert.deepEqual(all(html, /class="(l\b[^"]*)"/g), ["l gap", "l", "l del", "l add", "l"]);
  assert.deepEqual(listings(html), ["\n    same();\n    before();\n    after();\n}\n"]);
  assert.match(html, /<span class="f">after<\/span>/);
});

test("one run reports everything missing, at its directive and with the nearest name", async () => {
  const faults = [
    ["/code/rule.rs", "there is no file `code/rule.rs`", "did you mean `rules.rs`"],
    ["/code/rules.rs:stpe", "has no anchor `stpe`", "did you mean `step`"],
    ["/code/rules.rs#Colector::updat", "has no item", "did you mean `Collector::update`"],
    ["/code/rules.rs#World::update", "has no item", "did you mean `Collector::update`"],
    ["/code/rules.rs#fmt", "names 2 items", "`<Collector as Debug>::fmt` (line 21)"],
    ["/code/rules.rs:20:99", "has no line 99", "it has 26"],
    ["/code/rules.rs:9:3", "run backwards", "PATH:10:20"],
    ["/open.sh:a", "opens at open.sh:1 is never closed", "ANCHOR_END: a"],
    ["/open.sh#a", "cannot look for items", "PATH:anchor"],
  ];
  const page = faults.map(([path]) => `{{#include ${path}}}\n`).join("");
  const broken = site(page, { "open.sh": "# ANCHOR: a\n" });
  const reports = (await broken.fail()).split(/^error/m).slice(1);
  faults.forEach(([, message, hint], index) => {
    for (const part of [message, `content/page.md:${index + 1}:12`, hint]) {
      assert.ok(reports[index].includes(part), `${reports[index]} lacks ${part}`);
    }
  });
  const { stderr } = await broken.build("--lenient");
  assert.equal(stderr.match(/^warning: /gm).length, faults.length);
  assert.match(broken.output("page/index.html"), /{{#include \/code\/rule.rs}}/);
});

test("an include cycle is an error that names the files in order", async () => {
  const stderr = await site("{{#include /a.md}}", {
    "a.md": "{{#include b.md}}",
    "b.md": "Text\n\n{{#include a.md}}",
  }).fail();
  assert.match(stderr, /cycle: a.md -> b.md -> a.md\n.*b.md:3:1/);
  assert.match(await site("{{#include page.md}}").fail(), /content\/page.md -> content\/page.md/);
});

test("a problem in included Markdown is reported in that file", async () => {
  const stderr = await site("{{#include /a.md}}", { "a.md": "One\n\n[two](gone.md)" }).fail();
  assert.match(stderr, / a\.md:3:7/);
});

test("a caption links to its line on the demo's page, and a misspelt demo name gets the nearest", async () => {
  const starter = new Site();
  assert.equal((await starter.run("init", ".")).status, 0);
  await starter.build();
  const caption = /<figcaption><a href="\.\.\/demos\/ball\/#([^"]+)">demos\/ball\/src\/lib.rs</;
  const [, id] = starter.output("bounce/index.html").match(caption);
  const line = starter.output("demos/ball/index.html").split(`id="${id}">`)[1].split("\n")[0];
  assert.match(withoutTags(line), /^ {4}fn update\(/);

  starter.write("content/a.md", "{{#demo bal}}\n\n{{#demo ball}}\n\nSet {{#param ball.gravty}}.");
  const stderr = await starter.fail();
  assert.match(stderr, /content\/a.md:1:9[^]*did you mean `ball`/);
  assert.match(stderr, /content\/a.md:5:19[^]*did you mean `gravity`/);
});

// mdBook books, built as their authors left them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, listFiles, start, until } from "../support/index.js";

const SUMMARY = `# Summary

<div class="toc">

[Préface](preface.md)

# Basics

- [Moving \`fast\`](./move/README.md) <span class="page">8</span>
  - [Jumping](move/jump.md)
  - [Flying]()
---
- [Scores & <b>more</b>](<high scores.md>)

[Credits](credits.md)

</div>
`;

const BOOK = {
  "book.toml": '[book]\ntitle = "Café games"\nauthors = ["A", "B"]\nlanguage = "fr"\n',
  "src/SUMMARY.md": SUMMARY,
  "src/preface.md": "# Hello\n\nIt costs $5 or $x$. [Jump](move/jump.md#the-arc) ![Arc](arc.png)\n",
  "src/move/README.md": "## Moving\n\n[Back](../preface.html)\n",
  "src/move/jump.md": "{{#title All about jumps}}\n# Jump\n\n## The `arc`\n\n## The arc\n",
  "src/high scores.md": "# Scores\n\n[Moving](move/README.md)\n",
  "src/credits.md": "# Credits\n",
  "src/unlisted.md": "# Notes\n",
  "src/arc.png": "picture",
};

const book = (files) => new Site({ ...BOOK, ...files });
const withSettings = (text, files) => book({ "book.toml": BOOK["book.toml"] + text, ...files });
const messages = (stderr) => stderr.match(/^(warning|error): .*/gm) ?? [];
const contents = (site, folder) =>
  listFiles(site.path(folder)).map((name) => [name, site.read(`${folder}/${name}`)]);

/** The lines of a page's menu as text, with a `>` for each level of nesting. */
function menu(html) {
  const lines = [];
  let depth = -1;
  const nav = html.match(/<nav id="pd-menu".*?<\/nav>/s)[0];
  for (const [tag, line] of nav.matchAll(/<\/?ul>|<li[^>]*>(.*?)(?=<ul>|<\/li>)/g)) {
    if (line === undefined) depth += tag === "<ul>" ? 1 : -1;
    else lines.push(">".repeat(depth) + line.replace(/<a href="(.*?)".*?>|<.*?>/g, "$1 ").trim());
  }
  return lines.map((line) => line.replace(/ +/g, " "));
}

test("a book keeps mdBook's addresses, ids and order", async () => {
  const site = book({ "templates/page.html": "{% not for playdoc" });
  const { stdout, stderr } = await site.build();
  assert.equal(stderr, "");
  assert.match(stdout, /Built 5 pages/);
  assert.deepEqual(
    site.outputs().filter((name) => !/^(assets|search|\.playdoc)/.test(name)),
    [
      ".nojekyll",
      "404.html",
      "arc.png",
      "credits.html",
      "high scores.html",
      "index.html",
      "move/index.html",
      "move/jump.html",
      "preface.html",
      "print.html",
    ],
  );
  const home = site.output("index.html");
  assert.deepEqual(menu(home), [
    "preface.html Préface",
    "Basics",
    "move/ 1. Moving fast",
    ">move/jump.html 1.1. Jumping",
    ">1.2. Flying",
    "",
    "high%20scores.html 2. Scores &amp; more",
    "credits.html Credits",
  ]);
  assert.match(home, /lang="fr".*<title>Préface · Café games</s);
  assert.match(home, /href="preface.html" aria-current/);
  assert.match(home, /\$5 or \$x\$\. <a href="move\/jump.html#the-arc"/);
  assert.doesNotMatch(home, /rel="prev"/);
  const jump = site.output("move/jump.html");
  assert.match(jump, /<title>All about jumps<.*id="the-arc".*id="the-arc-1"/s);
  assert.match(jump, /rel="prev" href="\.\/".*rel="next" href="\.\.\/high%20scores.html"/s);
  assert.doesNotMatch(site.output("move/index.html"), /<h1/);
});

test("the home page is README.md, or else the first chapter with its links mended", async () => {
  const site = book({ "src/SUMMARY.md": "- [Move](move/README.md)\n- [Pre](preface.md)\n" });
  await site.build();
  assert.match(site.output("index.html"), /<a href="preface.html">Back/);
  site.write("src/README.md", "# Welcome\n").edit("src/SUMMARY.md", /$/, "- [Hi](README.md)\n");
  await site.build();
  assert.match(site.output("index.html"), /id="welcome"/);
});

test("each setting, preprocessor and theme file with no effect gets one warning", async () => {
  const site = withSettings(
    `multilingual = false\ntitel = "x"\n[preprocessor.quiz]\na = 1\n[preprocessor.admonish]
[output.pdf]\na = 1\nb = 2\n[output.html]\ndefault-theme = "coal"\n`,
    { "src/credits.md": "# A -- b\n\n{{#quiz a.toml}} {{#quiz b.toml}}", "theme/index.hbs": "" },
  );
  const { stderr } = await site.build();
  assert.deepEqual(messages(stderr), [
    "warning: the setting `book.titel` has no effect",
    "warning: the preprocessor `quiz` is not run",
    "warning: the setting `output.pdf` has no effect",
    "warning: the setting `output.html.default-theme` has no effect",
    "warning: `theme/index.hbs` has no effect",
  ]);
  assert.match(stderr, /book.toml:6:1.*did you mean `book.title`/s);
  assert.match(site.output("credits.html"), /id="a----b"/);
  await site.edit("book.toml", "multilingual = false", "").build();
  assert.match(site.output("credits.html"), /id="a--b"/);
});

test("settings of the HTML output carry over, and playdoc.toml wins", async () => {
  const site = withSettings(
    `[output.html]\nadditional-css = ["./look/a.css"]\nadditional-js = ["a.js"]
site-url = "/games/"\ncname = "example.org"\nno-section-label = true\nsearch.enable = false
code.hidelines = { python = "~" }\n`,
    {
      "look/a.css": "p { background: url(../arc.png) }",
      "a.js": "var a = 1;",
      "playdoc.toml": 'language = "en"',
      "src/credits.md": "```python\n~secret()\nshown()\n```\n",
    },
  );
  assert.equal((await site.build()).stderr, "");
  const page = site.output("credits.html");
  assert.equal(site.output(page.match(/href="(look\/a[^"]*css)"/)[1]), site.read("look/a.css"));
  assert.equal(site.output(page.match(/src="(a\W[^"]*js)"/)[1]), "var a = 1;");
  assert.match(page, /lang="en"/);
  assert.doesNotMatch(page, /~|pd-number|pd-search-button/);
  assert.match(site.output("404.html"), /href="\/games\/credits.html"/);
  assert.equal(site.output("CNAME"), "example.org\n");
  assert.match(await site.remove("a.js").fail(), /there is no file `a.js`/);
});

test("the spaces in a prefix of hidden lines count", async () => {
  const site = withSettings('[output.html.code.hidelines]\ncairo = "# "\n', {
    "src/credits.md": "```cairo\n# use a;\n#[test]\n```\n",
  });
  await site.build();
  assert.match(site.output("credits.html"), /"l boring">use a;\n<\/span><span class="l">#\[test\]/);
});

test("what is broken is a warning, except under check", async () => {
  const site = withSettings('[output.html.redirect]\n"/old/a.html" = "gone.html"\n', {
    "src/credits.md": "[a](unlisted.md) [b](../other/b.md#c)\n\n{{#include gone.rs}}\n",
  });
  site.edit("src/SUMMARY.md", "[Flying]()", "[Flying](move/Jump.md)");
  const expected = [
    "broken redirect: there is nothing at `old/gone.html`",
    "there is no chapter `src/move/Jump.md`",
    "broken link: `unlisted.md` is not in SUMMARY.md",
    "broken link: `../other/b.md#c` leads outside the published site",
    "there is no file `src/gone.rs`",
  ];
  const labelled = (label) => expected.map((message) => `${label}: ${message}`);
  assert.deepEqual(messages((await site.build()).stderr), labelled("warning"));
  assert.match(site.output("credits.html"), /href="..\/other\/b.html#c"/);
  const { status, stderr } = await site.run("check");
  assert.equal(status, 1);
  assert.deepEqual(messages(stderr).slice(0, expected.length), labelled("error"));
  assert.match(stderr, /SUMMARY.md:11:5.*did you mean `move\/jump.md`/s);
  site.edit("book.toml", /$/, "[build]\ncreate-missing = false\n");
  assert.match(await site.fail(), /error: there is no chapter/);
});

test("a link to nothing, or to what is not published, is told apart from one that leaves", async () => {
  const links = ["/gone.md", "/prefce.md", ".notes", "../book.toml", "../gone.png"];
  const site = withSettings('[output.html]\nsite-url = "/games/"\n', {
    "src/credits.md": [...links, "/games/preface.html"].map((to) => `[a](${to})\n`).join(""),
    "src/.notes": "",
  });
  const { stderr } = await site.build();
  assert.deepEqual(messages(stderr), [
    "warning: broken link: there is nothing at `/gone.md`",
    "warning: broken link: there is nothing at `/prefce.md`",
    "warning: broken link: `.notes` exists, but is not published",
    "warning: broken link: `../book.toml` leads outside the published site",
    "warning: broken link: `../gone.png` leads outside the published site",
  ]);
  assert.match(stderr, /did you mean `\/preface.md`.*move the file into `src\/`.*how many `..\/`/s);
  assert.match(site.output("credits.html"), /href="\/gone.html".*<a href="preface.html">a</s);
});

test("a link to a chapter that the summary leaves out says so, however it is written", async () => {
  const site = book({
    "src/credits.md": "[a](unlisted.html#x) [b](/unlisted.md) [c](more/) [d](SUMMARY.md)\n",
    "src/more/README.md": "",
  });
  assert.deepEqual(messages((await site.build()).stderr), [
    "warning: broken link: `unlisted.md` is not in SUMMARY.md",
    "warning: broken link: `unlisted.md` is not in SUMMARY.md",
    "warning: broken link: `more/README.md` is not in SUMMARY.md",
    "warning: broken link: `SUMMARY.md` exists, but is not published",
  ]);
});

test("includes and `src` reach the enclosing repository and no further", async () => {
  const site = new Site({
    "repo/guide/book.toml": '[book]\nsrc = "../text"\n',
    "repo/text/SUMMARY.md": "- [A](a.md)\n",
    "repo/text/a.md": "```\n{{#include ../game/main.rs}}\n```\n",
    "repo/game/main.rs": "inside",
    "repo/.git/HEAD": "",
    "SUMMARY.md": "- [A](a.md)\n",
    "a.md": "outside",
  });
  await site.build("repo/guide");
  assert.match(site.read("repo/guide/public/a.html"), /inside/);
  site.edit("repo/text/a.md", "game/main.rs", "../a.md");
  assert.match(await site.fail("repo/guide"), /`..\/..\/a.md` leads outside/);
  site.edit("repo/guide/book.toml", "../text", "../..");
  assert.match(await site.fail("repo/guide"), /`..\/..\/SUMMARY.md` leads outside/);
});

test("includes act within included code, and one with no path is text", async () => {
  const site = book({
    "src/credits.md": "Use `{{#include}}`.\n\n```\n{{#include ../code/a.txt}}\n```\n",
    "code/a.txt": "one {{#include b.txt}} \\{{#include c.txt}}\n",
    "code/b.txt": "two\n",
  });
  assert.equal((await site.build()).stderr, "");
  assert.match(site.output("credits.html"), /<code>{{#include}}<.*one two {{#include c.txt}}/s);
  site.write("code/b.txt", "{{#include a.txt}}");
  assert.match(await site.fail(), /limit of 16 includes within each other/);
});

test("a build harms neither the sources nor mdBook's output", async () => {
  const site = book({ "book/index.html": "mdBook's", "book/old.html": "mdBook's" });
  site.edit("src/SUMMARY.md", "[Flying]()", "[Flying](fly.md)");
  const before = [contents(site, "src"), contents(site, "book")];
  await site.build();
  assert.match(await site.fail("--out", "src/out"), /refusing to publish/);
  assert.match(await site.fail("--out", "book"), /index.html/);
  assert.deepEqual([contents(site, "src"), contents(site, "book")], before);
});

test("a book whose chapters lie beside book.toml does not publish its own outputs", async () => {
  const site = new Site({
    "book.toml": '[book]\nsrc = "."\n',
    "SUMMARY.md": "- [A](a.md)\n- [B](part/b.md)\n",
    "a.md": "[B](part/b.md)",
    "part/b.md": "[A](../a.md)",
    "book/old.html": "",
    "target/CACHEDIR.TAG": "",
  });
  assert.equal((await site.build()).stderr, "");
  assert.match((await site.build()).stdout, /0 files written/);
  assert.doesNotMatch(site.outputs().join("\n"), /^(public|book|target)\//m);
  assert.match(await site.fail("--out", "part"), /refusing to publish/);
});

test("SUMMARY.md and book.toml give the same site however they were saved", async () => {
  const saved = async (save) => {
    const site = book({ "book.toml": save(BOOK["book.toml"]), "src/SUMMARY.md": save(SUMMARY) });
    await site.build();
    return site.output("index.html");
  };
  const [clean, ...others] = await Promise.all(
    [
      (text) => text,
      (text) => `\uFEFF${text.replaceAll("\n", " \r\n")}`,
      (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
      (text) => text.replace(/^ {2}-/gm, "\t*").replace("move/jump", "move\\jump"),
    ].map(saved),
  );
  for (const other of others) assert.equal(other, clean);
});

test("a book that cannot be read gets a message that names the cause", async () => {
  const cases = [
    [book({ "book.toml": "[book]\ntitle = “A”\n" }), /book.toml:2:.*straight quotes/s],
    [book({ "book.toml": "[book]\nsrc = 1\n" }), /`book.src` must be text/],
    [book({ "src/SUMMARY.md": "# Summary\n" }), /lists no chapter/],
    [book({ "src/SUMMARY.md": Buffer.from(SUMMARY, "latin1") }), /not UTF-8.*SUMMARY.md:5:/s],
    [book({ "book.toml": Buffer.from("[book]", "utf16le") }), /holds a NUL.*UTF-16/s],
    [book({ "book.toml": '[book]\ntitle\u00A0= "A"' }), /book.toml:2:.*no-break space/s],
    [book().remove("src/SUMMARY.md").write("src/SUMARY.md", ""), /did you mean `SUMARY.md`/],
  ];
  await Promise.all(cases.map(async ([site, cause]) => assert.match(await site.fail(), cause)));
});

test("a long book's menu stays short, and leads on to the rest", async () => {
  const numbers = Array.from({ length: 210 }, (_, index) => index + 1);
  const site = new Site({
    ...Object.fromEntries(numbers.map((n) => [`src/c${n}.md`, ""])),
    "src/SUMMARY.md": numbers.map((n) => `- [C](c${n}.md)\n`).join(""),
  });
  await site.build();
  const lines = menu(site.output("c100.html"));
  assert.equal(lines.length, 52);
  assert.match(lines[0], /^c74.html .*74/);
  assert.match(lines.at(-1), /^c125.html .*86/);
});

test("a menu of many drafts stays short, and leads past them", async () => {
  const drafts = (count, indent, inner = "") => `${indent}- [Draft]()\n${inner}`.repeat(count);
  const tree = drafts(20, "", drafts(20, "  ", drafts(20, "    ")));
  const site = new Site({
    "src/SUMMARY.md": `- [A](a.md)\n${tree}${drafts(60, "")}- [B](b.md)\n`,
    "src/a.md": "",
    "src/b.md": "",
  });
  await site.build();
  const lines = menu(site.output("a.html"));
  assert.ok(lines.length < 1000, `${lines.length} lines`);
  assert.match(lines.at(-1), /^b.html .*32/);
  assert.match(menu(site.output("b.html"))[0], /^a.html .*32/);
});

test("a long book's menu follows a chapter that is renamed within a draft", async () => {
  const site = new Site({
    "src/SUMMARY.md": `- [A](a.md)\n- [B](b.md)\n- [Draft]()\n  - [Old](c.md)\n${"- [D]()\n".repeat(200)}`,
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`src/${name}.md`, ""])),
  });
  await site.build();
  await site.edit("src/SUMMARY.md", "Old", "New").build();
  assert.ok(menu(site.output("a.html")).includes(">c.html 3.1. New"));
});

test("a demos folder and one line make a chapter playable", async () => {
  const site = book({
    "demos/ball/index.html": "<!DOCTYPE html><title>Ball</title><canvas></canvas>",
    "src/preface.md": "# Hello\n\n{{#demo ball}}\n",
  });
  assert.equal((await site.build()).stderr, "");
  const page = site.output("preface.html");
  assert.match(page, /<playdoc-arena[^>]* data-demo="ball"/);
  assert.deepEqual(menu(page).slice(-2), ["demos/ Démos", ">demos/ball/ Ball"]);
  assert.match(site.output("demos/index.html"), /href="ball\/"/);
  assert.ok(site.exists("public/demos/ball/ball.zip"));
});

test("serve follows the summary, the settings and a moved source folder", async (t) => {
  const site = book({ "text/SUMMARY.md": "- [Other](a.md)\n", "text/a.md": "First words" });
  const server = start(t, ["serve", site.dir, "--port", "0"]);
  const [address] = await server.waitFor(/http:\/\/127\.0\.0\.1:\d+\//);
  const shows = (path, text) =>
    until(async () => (await (await fetch(address + path)).text()).includes(text), { what: text });
  await shows("move/jump.html", "Jumping");
  site.edit("src/SUMMARY.md", "[Flying]()", "[Flying](unlisted.md)");
  await shows("unlisted.html", 'id="notes"');
  await shows("move/jump.html", 'rel="next" href="../unlisted.html"');
  site.edit("book.toml", /$/, 'src = "text"\n');
  await shows("", "First words");
  site.write("text/a.md", "Second words");
  await shows("a.html", "Second words");
});

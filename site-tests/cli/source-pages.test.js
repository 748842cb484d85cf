// Where captions lead, and which quoted files are published whole for that.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { ROOT, Site, listFiles, ownSite, start, until } from "../support/index.js";
import { cleanBuild, snapshot } from "./output-support.js";

const SECRET = "not-for-readers";
const CODE = `fn tick() {}\n\nfn plan() {}\n// ${SECRET}\n`;
const FILES = {
  "playdoc.toml": 'source_pages = ["engine"]',
  "content/index.md": "# Home\n\n{{#include /engine/clock.rs#plan}}\n",
  "engine/clock.rs": CODE,
};

const words = (html) => html.replace(/<[^>]*>/g, "").trim();
const quote = (...names) => names.map((name) => `{{#include ${name}:1 lang=rust}}\n\n`).join("");

/** Whether a file of the course repeats other pages, as an edition and the printable page do. */
const isRepeat = (name) => /^(de|print)\//.test(name);

/** The names of the files that have a source page. */
const published = (site) =>
  site.outputs().flatMap((name) => name.match(/^source\/(.+)\/index\.html$/)?.[1] ?? []);

/**
 * Every listing of a built site that has a caption and quotes a file. `first` is the first line that
 * it shows of that file, and `reached` is the line that its caption leads to.
 */
function captions(out) {
  const read = (name) => fs.readFileSync(path.join(out, name), "utf8");
  const listing = /<figcaption>([^\n]*?)<\/figcaption><pre [^>]*"(?:numbered|diff)">(.*?)<\/pre>/gs;
  // A stage's change quotes no stretch of a file, since it may only remove lines.
  const change = /<figure [^>]*data-change=.*?<\/figure>/gs;
  const pages = listFiles(out).filter((name) => name.endsWith(".html") && !isRepeat(name));
  return pages.flatMap((page) =>
    Array.from(read(page).replace(change, "").matchAll(listing), ([, caption, code]) => {
      const [, number, first] = code.match(/class="l(?: mark| add)?"(?: data-n="(\d+)")?>(.*)/);
      const href = caption.match(/href="(.*?)"/)?.[1];
      const found = { page, caption: words(caption), href, number, first: words(first) };
      if (!href) return found;
      const { pathname, hash } = new URL(href, `file:///${page}`);
      const target = read(`${decodeURIComponent(pathname)}index.html`);
      const line = target.split(` id="${decodeURIComponent(hash.slice(1))}">`)[1];
      return { ...found, reached: line && words(line.split("\n")[0]) };
    }),
  );
}

test("every file caption of the course leads to the first line of its listing", async () => {
  const all = captions(await ownSite());
  const content = path.join(ROOT, "content");
  const written = listFiles(content)
    .filter((name) => !isRepeat(name))
    .map((name) => fs.readFileSync(path.join(content, name)));
  // An exercise on Snake opens its one script in the page.
  const quoting = /^\{\{#(include|diff|exercise snake) /gm;
  assert.equal(all.length, written.join("\n").match(quoting).length);
  const isAstray = ({ href, number, first, reached }) =>
    reached !== first || (number && !href.endsWith(`L${number}`));
  assert.deepEqual(all.filter(isAstray), []);
});

test("each kind of listing leads to the first line that it shows, in a demo or outside", async () => {
  const steps = Array.from({ length: 20 }, (_, at) => `step(${at + 3});\n`).join("");
  const code = `// ANCHOR: all\n// ANCHOR: top\n${steps}// ANCHOR_END: top\n// ANCHOR_END: all\n/** Ends. */\nfunction end() {}\n`;
  const lines = {
    "include @": 3,
    "include @:all": 3,
    "include @#end": 25,
    "include @:7:9": 7,
    'include @:8 title="Eight"': 8,
    "diff /old/early.js @": 3,
    "diff /old/late.js @": 12,
    "diff /old/late.js @ context=0": 15,
    "diff /old/late.js:10:20 @:10:20 context=1": 14,
  };
  const site = new Site({
    "playdoc.toml": 'source_pages = ["engine", "old", "demos"]',
    "old/early.js": code.replace("step(3)", "old()"),
    "old/late.js": code.replace("step(15)", "old()"),
    "demos/g/index.html": "<canvas></canvas>",
  });
  const targets = {
    "engine/ход 100%.js": `source/engine/${encodeURIComponent("ход 100%.js")}/#`,
    "demos/g/game.js": "demos/g/#game.js-",
  };
  for (const [file, url] of Object.entries(targets)) {
    const fill = (directive) => `{{#${directive.replace(/@(\S*)/, `"/${file}$1"`)}}}`;
    site.write(file, code).write("content/index.md", Object.keys(lines).map(fill).join("\n\n"));
    await site.build();
    const found = captions(site.out);
    assert.deepEqual(
      found.map(({ href }) => href),
      Object.values(lines).map((line) => `${url}L${line}`),
    );
    for (const { first, reached } of found) assert.equal(reached, first);
    assert.deepEqual(published(site), file.startsWith("demos/") ? [] : [file]);
  }
});

test("a source page links back to its readers, and is in no list of pages", async () => {
  const site = new Site(FILES);
  site.edit("playdoc.toml", /$/, '\nbase_url = "https://example.org/"');
  site.write("content/b.md", `---\ndate: 2026-03-04\n---\n# Bee\n\n${quote("/engine/clock.rs")}`);
  site.write("content/c.md", "# Sea\n");
  await site.build();
  const name = "source/engine/clock.rs/index.html";
  const [, main] = site.output(name).split("<main");
  assert.match(site.output(name), /<title>engine\/clock.rs · Home</);
  assert.match(main, /<span class="f">tick</);
  assert.deepEqual(main.match(/<a .*?<\/a>/g), [
    '<a href="../../../">Home</a>',
    '<a href="../../../b/">Bee</a>',
  ]);

  // But for the captions' links, the rest of the site is what it would be without the setting.
  const rest = site.outputs().filter((file) => file !== name && !file.startsWith(".playdoc"));
  const link = /<figcaption><a href="[^"]*">(.*?)<\/a>/;
  const unlinked = rest.map((file) =>
    site.output(file).replace(link, "<figcaption><span>$1</span>"),
  );
  await site.edit("playdoc.toml", /source_pages.*/, "").build();
  assert.deepEqual(site.outputs().slice(1), rest);
  assert.deepEqual(
    rest.map((file) => site.output(file)),
    unlinked,
  );
});

describe("no file is published whole", () => {
  /** Builds a site that also quotes `engine/open.rs`, which alone may get a page. */
  async function buildSafely(site, text) {
    site.write("engine/open.rs", "fn open() {}\n");
    site.write("content/index.md", `# Home\n\n${quote("/engine/open.rs")}${text}`);
    const { stderr } = await site.build();
    assert.deepEqual(published(site), ["engine/open.rs"]);
    for (const name of site.outputs()) assert.ok(!site.output(name).includes(SECRET), name);
    const linked = captions(site.out).filter(({ href }) => href);
    assert.deepEqual([...new Set(linked.map(({ caption }) => caption))], ["engine/open.rs"]);
    return stderr;
  }

  test("that the setting does not name", async () => {
    const names = ["engine.rs", "engine2/a.rs", "other/engine/a.rs"];
    const site = new Site(FILES);
    for (const name of names) site.write(name, CODE);
    await buildSafely(site, quote(...names.map((name) => `/${name}`), "/engine/../engine.rs"));
  });

  test("unless a published caption names it", async () => {
    const site = new Site({ ...FILES, "engine/part.md": `Words\n\n${SECRET}\n` });
    site.write("content/soon.md", `---\ndraft: true\n---\n${quote("/engine/clock.rs")}`);
    const uses = [
      '{{#include /engine/clock.rs:1 title=""}}',
      "```rust\nbefore();\n{{#include /engine/clock.rs:1}}\n```",
      "Within {{#include /engine/clock.rs:1}} a sentence.",
      "{{#include /engine/part.md:1}}",
      "{{#diff /engine/clock.rs:1 /engine/open.rs}}",
      "<!-- {{#include /engine/clock.rs:1}} -->",
      "[^unused]: A note.\n\n    {{#include /engine/clock.rs:1}}",
    ];
    assert.match(await buildSafely(site, uses.join("\n\n")), /never cited/);
    await site.build("--drafts");
    assert.match(site.output("source/engine/clock.rs/index.html"), /noindex/);
    assert.doesNotMatch(site.output("source/engine/open.rs/index.html"), /noindex/);
  });

  test("that is hidden, ignored, excluded or a draft, or is a link to such a file", async () => {
    const names = [
      ".env",
      ".keys/a.rs",
      "a.rs.bak",
      "local.rs",
      "made/a.rs",
      "Keys.rs",
      "out/a.rs",
    ];
    const site = new Site({
      "playdoc.toml": 'source_pages = ["."]\nexclude = ["keys.rs", "engine/out"]',
      ".gitignore": "local.rs\nmade/\n",
      "content/soon.md": `---\ndraft: true\n---\n${SECRET}\n`,
    });
    const files = names.map((name) => `engine/${name}`);
    for (const file of files) site.write(file, CODE);
    files.push("content/soon.md");
    const links = files.map((file, at) => {
      fs.symlinkSync(site.path(file), site.path(`link-${at}.rs`));
      return `link-${at}.rs`;
    });
    const text = quote(...[...files, ...links].map((file) => `/${file}`));
    assert.doesNotMatch(await buildSafely(site, text), /warning/);
  });

  test("that is past the limit, which gets a warning in every build", async () => {
    const site = new Site({ ...FILES, "engine/large.rs": CODE.padEnd(256 * 1024 + 1) });
    const warning = /`engine\/large.rs` gets no source page.* 256 KiB\n --> playdoc.toml:1:1/;
    assert.match(await buildSafely(site, quote("/engine/large.rs")), warning);
    assert.match((await site.build()).stderr, warning);
    await site.write("engine/large.rs", CODE.padEnd(256 * 1024)).build();
    assert.ok(published(site).includes("engine/large.rs"));
  });
});

test("a rule from above that ignores the whole site keeps no file from its page", async () => {
  const site = new Site(FILES, new Site({ ".gitignore": "*\n" }).path("site"));
  await site.build();
  assert.deepEqual(published(site), ["engine/clock.rs"]);
});

test("a book's captions lead to the files of its repository", async () => {
  const files = ["../src/clock.rs", "../src/keys.rs", "../src/local.rs", "src/clock.rs"];
  const repository = new Site({ ".git/HEAD": "ref: refs/heads/main\n", ".gitignore": "local.rs" });
  const book = new Site(
    {
      "book.toml": '[book]\nsrc = "text"\n',
      "playdoc.toml": 'source_pages = ["../src", "src"]\nexclude = ["../src/keys.rs"]',
      "text/SUMMARY.md": "- [One](part/one.md)\n",
      "text/part/one.md": `# One\n\n${quote(...files.map((name) => `../../${name}`))}`,
      ...Object.fromEntries(files.map((name) => [name, `// ${name}\n`])),
    },
    repository.path("book"),
  );
  assert.doesNotMatch((await book.build()).stderr, /warning/);
  assert.deepEqual(published(book), ["src/clock.rs", "up/src/clock.rs"]);
  // The first chapter is the home page too, and is on the printable page.
  const reached = ["// ../src/clock.rs", undefined, undefined, "// src/clock.rs"];
  assert.deepEqual(
    captions(book.out).map((caption) => caption.reached),
    [...reached, ...reached, ...reached],
  );
  const [, quoting] = book
    .output("source/src/clock.rs/index.html")
    .match(/"pd-quoted"(.*)"pd-source"/s);
  assert.equal(quoting.match(/\bOne</g).length, 1);
});

test("links to a source page are checked, and its address is given to nothing else", async () => {
  const site = new Site(FILES);
  await site.write("content/a.md", "[plan](/source/engine/clock.rs/#L3)").build();
  site.write("content/a.md", "[a](/source/engine/clock.rs/#L5) [b](/source/engine/gone.rs/)");
  assert.match(await site.fail(), /has no `#L5`[^]*nothing at `\/source\/engine\/gone.rs\/`/);
  site.remove("content/a.md").write("content/source/engine/clock.rs.md", "# Mine\n");
  assert.match(await site.fail(), /and the source page of `engine\/clock.rs` would both be/);
});

test("after each change, a build that reuses its work equals a clean one", async () => {
  const site = new Site({
    ...FILES,
    "content/a.md": `# A\n\n${quote("/demos/g/game.js")}`,
    "demos/g/index.html": "<canvas></canvas>",
    "demos/g/game.js": "play();\n",
  });
  const changes = [
    [() => {}, 1],
    [() => site.edit("engine/clock.rs", "tick", "tock"), 1],
    [() => site.write("content/b.md", `# B\n\n${quote("/engine/clock.rs")}`), 1],
    [() => site.edit("content/b.md", "# B", "# Bee"), 1],
    [() => site.write(".gitignore", "clock.rs\ngame.js\n"), 0],
    [() => site.remove(".gitignore"), 1],
    [() => site.write("content/index.md", "# Home\n"), 1],
    [() => site.write("content/b.md", "# Bee\n"), 0],
  ];
  for (const [change, count] of changes) {
    change();
    await site.build();
    assert.equal(published(site).length, count, String(change));
    assert.deepEqual(snapshot(site.out), snapshot((await cleanBuild(site)).out), String(change));
  }
  assert.ok(!site.exists("public/source"));
});

test("the preview follows a quoted file, and the rules that ignore it", async (t) => {
  const site = new Site(FILES);
  const server = start(t, ["serve", site.dir, "--port", "0"]);
  const [root] = await server.waitFor(/http:\/\/127\.0\.0\.1:\d+\//);
  const shows = (name, pattern) =>
    until(async () => pattern.test(await (await fetch(root + name)).text()), { what: pattern });
  await shows("source/engine/clock.rs/", /tick/);
  site.edit("engine/clock.rs", "tick", "tock");
  await shows("source/engine/clock.rs/", /tock/);
  site.write("engine/.gitignore", "clock.rs\n");
  await shows("source/engine/clock.rs/", /Page not found/);
  await shows("", /<figcaption><span>engine/);
});

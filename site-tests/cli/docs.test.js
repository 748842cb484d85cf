// Builds the manual, and every example in it.
//
// An example whose title is a path is a whole file. Those of one page make one site, with the
// manual's demos that they name, and with what the page's `playdoc new` commands add. A second
// example for a path replaces the first, and the site is built before and after. Any other example
// is an excerpt of something that is built.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, Site, compileQuickly } from "../support/index.js";
import { MANUAL, filesIn, readFile } from "../support/manual.js";

compileQuickly();

/** These are commands and their output, which are not files of a site. */
const NOT_SOURCE = ["sh", "console", "text"];

/** One folder serves all the pages, so that the library and each demo compile once. */
const site = new Site();
const DEMOS = fs.readdirSync(path.join(ROOT, "docs/demos")).filter((name) => !name.includes("."));

function copyFromManual(folder) {
  for (const name of filesIn(`docs/${folder}`)) site.copy(name, name.slice("docs/".length));
}

async function buildsCleanly() {
  assert.doesNotMatch((await site.build()).stderr, /warning/);
}

test("the manual builds with no warning, and its examples are live", async () => {
  copyFromManual(".");
  await buildsCleanly();
  assert.match(site.output("index.html"), /<playdoc-arena[^>]* data-demo="ball"/);
  assert.match(site.output("index.html"), /data-literal[^>]*>0\.85</);
});

/** The files in runs, each of which names a path at most once. */
function rounds(files) {
  const runs = [[]];
  for (const file of files) {
    if (runs.at(-1).some((other) => other.path === file.path)) runs.push([]);
    runs.at(-1).push(file);
  }
  return runs;
}

/** Whether the manual's own build has this very file, but for the poster that it may add. */
const isInManual = ({ path: name, text }) =>
  fs.existsSync(path.join(ROOT, "docs", name)) &&
  readFile(`docs/${name}`).replace(/^poster = .*\n/m, "") === text;

for (const { name, examples } of MANUAL) {
  const files = examples.filter((example) => example.path);
  // The last test follows Getting started.
  if (files.every(isInManual) || name.endsWith("getting-started.md")) continue;
  test(`the examples in ${name} build with no warning`, async () => {
    const kept = ["arena", "Cargo.toml", "Cargo.lock", ".playdoc"];
    for (const entry of fs.readdirSync(site.dir)) if (!kept.includes(entry)) site.remove(entry);
    const text = files.map((file) => `${file.path}\n${file.text}`).join("");
    const isNamed = (demo) => new RegExp(`(\\{\\{#\\w+ |demos/)${demo}\\b`).test(text);
    for (const demo of DEMOS.filter(isNamed)) copyFromManual(`demos/${demo}`);
    // A file that the page gives is there only from that example on.
    for (const file of files)
      if (file.path.endsWith("demo.toml") && site.exists(file.path)) site.remove(file.path);
    if (!files.some((file) => file.path === "book.toml"))
      site.write("content/index.md", "# Home\n");
    for (const { language, text } of examples) {
      for (const [, command] of language === "sh" ? text.matchAll(/^playdoc (new .*)/gm) : []) {
        const [, kind, added] = command.split(" ");
        if (kind === "demo" && site.exists(`demos/${added}`)) site.remove(`demos/${added}`);
        assert.equal((await site.run(...command.split(" "))).status, 0, command);
      }
    }
    for (const round of rounds(files)) {
      for (const file of round) {
        if (!isInManual(file) || !site.exists(file.path) || site.read(file.path) !== file.text)
          site.write(file.path, file.text);
        if (file.text.includes('src="p5.js"'))
          site.copy("node_modules/p5/lib/p5.min.js", path.join(path.dirname(file.path), "p5.js"));
      }
      await buildsCleanly();
    }
  });
}

test("every other example is an excerpt of something that is built", () => {
  // A formatter may break a line, and then adds a comma.
  const squeezed = (text) => text.replace(/\s/g, "").replace(/,([)\]}])/g, "$1");
  const sources = filesIn(
    "docs/demos",
    "demos",
    "content",
    "templates",
    "site-tests",
    "src/scaffold",
  )
    .filter((name) => /\.(rs|js|md|toml|html|css|frag)$/.test(name))
    .map(readFile);
  const whole = MANUAL.flatMap((page) => page.examples).filter((example) => example.path);
  const built = squeezed([...sources, ...whole.map((file) => file.text)].join(""));
  const unbuilt = MANUAL.flatMap(({ name, markdown, examples }) =>
    examples
      .filter((example) => !example.path && !NOT_SOURCE.includes(example.language))
      .filter(({ whole, text }) => {
        const live = MANUAL.map((page) =>
          page.name === name ? markdown.replace(whole, "") : page.prose,
        );
        return !(built + squeezed(live.join(""))).includes(squeezed(text));
      })
      .map(({ text }) => `${name}: ${text.split("\n")[0]}`),
  );
  assert.deepEqual(unbuilt, []);
});

test("the manual's ball is the one that `init` writes", () => {
  const starter = readFile("src/scaffold/starter/demo.rs").replace('"TITLE"', '"Ball"');
  assert.equal(readFile("docs/demos/ball/src/lib.rs"), starter);
});

test("the table of directives names each directive and each option", () => {
  const table = readFile("docs/content/reference/directives.md");
  const listed = (file) =>
    readFile(`src/${file}.rs`)
      .match(/(?<=const (NAMES|\w+_OPTIONS): [^=]*=)[^;]*/g)
      .flatMap((list) => list.match(/\w+/g));
  const directives = ["content/expand/dispatch", "content/widget"].flatMap(listed);
  const words = ["content/expand/staged", "content/listing", "render/embed/options"].flatMap(
    listed,
  );
  assert.ok(directives.includes("goal") && words.includes("sticky"));
  const isMissing = (name) => !new RegExp(`\`(\\{\\{#)?${name}\\b`).test(table);
  assert.deepEqual([...directives, ...words].filter(isMissing), []);
});

test("the commands of Getting started print what it says", async () => {
  const { examples } = MANUAL.find(({ name }) => name.endsWith("getting-started.md"));
  const home = new Site();
  let here = home;
  // Times, sizes and counts of files vary.
  const general = (text) =>
    text
      .replace(/[\d.]+ m?s\b/g, "TIME")
      .replace(/ *[\d.]+ (KB|files?)/g, " N")
      .trim();
  let ran = 0;
  for (const { language, path: name, text } of examples) {
    if (name) here.write(name, text);
    if (language !== "console") continue;
    for (const step of text.split(/^\$ /m).slice(1)) {
      const [line, ...expected] = step.split("\n");
      const [program, ...args] = line.split(" ");
      if (program === "cd") here = new Site({}, here.path(args[0]));
      if (program === "cd" || args[0] === "serve") continue;
      const { stdout, stderr } = await here.run(...args);
      assert.equal(general(stderr + stdout), general(expected.join("\n")), line);
      ran += 1;
    }
  }
  assert.ok(ran >= 4);
});

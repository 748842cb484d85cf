// Imports point one way, as docs/content/reference/architecture.md lays them out, and each type has a name of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { betweenSiblings, circles, rustImports, scriptImports } from "../support/imports.js";
import { ROOT } from "../support/process.js";

const listed = execFileSync("git", ["ls-files", "-zco", "--exclude-standard"], { cwd: ROOT });
const FILES = String(listed)
  .split("\0")
  .filter((name) => name && fs.existsSync(path.join(ROOT, name)));

const read = (name) => fs.readFileSync(path.join(ROOT, name), "utf8");

/** The texts of the files below `folder` that end in `extension`, by their paths from there. */
function sources(folder, extension) {
  const names = FILES.filter((name) => name.startsWith(folder) && name.endsWith(extension));
  // The starter's demo is a file for `playdoc init` to copy, and no module.
  const modules = names.filter((name) => !name.includes("/starter/"));
  return Object.fromEntries(modules.map((name) => [name.slice(folder.length), read(name)]));
}

const GENERATOR = sources("src/", ".rs");
const rustCircles = (crate) => circles(betweenSiblings(rustImports(crate)));

/** The row of each module in the manual's table of layers, counted from the top. */
const ROWS = new Map(
  read("docs/content/reference/architecture.md")
    .match(/^\| Modules .*\n.*\n((?:\|.*\n)+)/m)[1]
    .split("\n")
    .flatMap((row, at) => Array.from(row.split("|")[1]?.match(/\w+/g) ?? [], (name) => [name, at])),
);

/** The imports of the generator that do not lead to a lower row. */
function upward(crate) {
  const outermost = betweenSiblings(rustImports(crate)).filter(([from]) => !from.includes("/"));
  const wrong = outermost.filter(([from, to]) => !(ROWS.get(from) < ROWS.get(to)));
  return [...new Set(wrong.map((pair) => pair.join(" -> ")))];
}

test("a module of the generator imports only from the rows below its own", () => {
  const modules = GENERATOR["lib.rs"].match(/(?<=^mod )\w+/gm);
  assert.deepEqual([...ROWS.keys()].sort(), modules.sort());
  assert.deepEqual(upward(GENERATOR), []);
});

test("no modules of a crate import each other in a circle", () => {
  const crates = FILES.filter((name) => /(^|\/)src\/lib\.rs$/.test(name));
  assert.ok(crates.includes("arena/src/lib.rs") && crates.includes("demos/loop-lab/src/lib.rs"));
  for (const root of crates) {
    assert.deepEqual(rustCircles(sources(root.slice(0, -"lib.rs".length), ".rs")), [], root);
  }
});

test("no scripts import each other in a circle", () => {
  assert.deepEqual(circles(scriptImports(sources("", ".js"))), []);
});

test("a planted import is found, however it is written", () => {
  const planted = (files, name, line) => ({ ...files, [name]: `${line}\n${files[name]}` });
  assert.deepEqual(upward(planted(GENERATOR, "url.rs", "use crate::{cli::run, html};")), [
    "url -> cli",
    "url -> html",
  ]);
  for (const line of [
    "use super::pipeline::build;",
    "use crate::demo::{Demos as All, FOLDER};",
    "fn all() -> super::Demos {}",
  ]) {
    assert.match(rustCircles(planted(GENERATOR, "demo/tree.rs", line)).join(), /demo\/tree/, line);
  }
  const scripts = planted(sources("templates/", ".js"), "arena/dom.js", 'import "./arena.js";');
  assert.match(circles(scriptImports(scripts)).join(), /arena\/dom\.js/);
});

test("each type of the generator has a name of its own", () => {
  const code = Object.entries(GENERATOR).filter(([name]) => !/\btests\b/.test(name));
  const pattern = /(?<=^(?:pub\S* )?(?:struct|enum|trait|type) )\w+/gm;
  const names = code.flatMap(([, text]) => text.match(pattern) ?? []);
  assert.ok(names.includes("Problem"));
  assert.deepEqual(
    names.filter((name, at) => names.indexOf(name) !== at),
    [],
  );
});

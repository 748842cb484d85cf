// The limits on a page: a clear refusal past each one, and a build just below it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site } from "../support/index.js";

const MIB = 1 << 20;

function site(markdown, files = {}) {
  return new Site({
    "playdoc.toml": "search = false",
    "templates/page.html": "{{ page.content }}",
    "content/page.md": markdown,
    ...files,
  });
}

/** Files 0.md, 1.md and so on, each of which includes the next `times` times. */
function chain(length, times, last) {
  const files = { [`${length}.md`]: last };
  for (let index = 0; index < length; index++) {
    files[`${index}.md`] = `{{#include ${index + 1}.md}}\n`.repeat(times);
  }
  return site("{{#include /0.md}}", files);
}

test("a page may have 4 MiB", async () => {
  const paragraph = `${"a".repeat(1022)}\n\n`;
  await site(paragraph.repeat(4096)).build();
  assert.match(await site(`${paragraph.repeat(4096)}a`).fail(), /limit of 4 MiB for a page/);
});

test("includes may nest 16 deep", async () => {
  const deepest = chain(15, 1, "Bottom");
  await deepest.build();
  assert.match(deepest.output("page/index.html"), /Bottom/);
  assert.match(await chain(16, 1, "").fail(), /limit of 16 includes within each other\n.*15.md:1/);
});

test("includes that multiply are refused by their count or their size", async () => {
  assert.match(await chain(10, 10, "").fail(), /limit of 10000 includes/);
  assert.match(await chain(10, 10, "a".repeat(MIB)).fail(), /limit of 4 MiB of included text/);
});

test("elements may nest 100 deep", async () => {
  await site(`${"> ".repeat(99)}a`).build();
  for (const page of [`${"> ".repeat(100)}a`, `${"- ".repeat(50_000)}a`]) {
    assert.match(await site(page).fail(), /limit of 100 elements.*\n.*content\/page.md:1:/);
  }
});

test("front matter is bounded in size, depth and what its aliases repeat", async () => {
  const front = (yaml) => site(`---\ntitle: A\n${yaml}\n---\n`);
  const aliases = (levels) =>
    Array.from({ length: levels }, (_, level) => {
      const item = level ? `*a${level - 1}` : "x";
      return `a${level}: &a${level} [${Array(9).fill(item)}]`;
    }).join("\n");
  await front(aliases(3)).build();
  assert.match(await front(aliases(12)).fail(), /10000 values or 1 MiB repeated by aliases/);
  const long = `a: &a ${"x".repeat(30_000)}\nb: [${Array(50).fill("*a")}]`;
  assert.match(await front(long).fail(), /1 MiB repeated by aliases/);
  assert.match(await front(`a: ${"[".repeat(40)}${"]".repeat(40)}`).fail(), /32 levels/);
  assert.match(await front(`a: ${"x".repeat(70_000)}`).fail(), /limit of 64 KiB/);
});

test("a formula may have 2,000 parts", async () => {
  const nested = (depth) => site(`$$\n${"{".repeat(depth)}x${"}".repeat(depth)}\n$$`);
  await nested(2000).build();
  assert.match(await nested(2001).fail(), /limit of 2000 commands/);
});

test("problems past the first 500 of a page are counted", async () => {
  const stderr = await site(`${"{{#quiz}}\n".repeat(600)}{{#demo}}`).fail();
  assert.match(stderr, /error: 101 more problems are not shown/);
});

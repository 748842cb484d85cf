// `playdoc pdf`, which prints in the system's Chromium. That writes links and bookmarks as plain text.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { FILES } from "../browser/print-site.js";
import { Site } from "../support/index.js";

const all = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

test("a site with no print page becomes a PDF with bookmarks and links", async () => {
  const site = new Site({ ...FILES, "playdoc.toml": `title = "Moves"\n` });
  const options = ["--paper", "letter", "--base-url", "https://example.org/moves/"];
  const { status, stdout, stderr } = await site.run("pdf", ...options);
  assert.deepEqual([status, stderr], [0, ""]);
  const pdf = fs.readFileSync(site.path("print.pdf"), "latin1");
  const sizes = all(pdf, /\/MediaBox \[(.*?)\]/g);
  assert.deepEqual([...new Set(sizes)], ["0 0 612 792"]);
  assert.match(stdout, new RegExp(`Printed ${sizes.length} pages to print\\.pdf`));

  const bookmarks = all(pdf, /<<\/Title \((.*)\)\n\/Dest/g);
  for (const title of ["Contents", "Welcome", "A Jump", "Setup", "Wide"]) {
    assert.ok(bookmarks.includes(title), `${title} is not among ${bookmarks}`);
  }
  const places = all(pdf, /\/(\S+) \[\d+ 0 R \/XYZ/g);
  const inner = all(pdf, /\/Dest \/([^\s>]+)/g);
  assert.ok(inner.includes("moves-run--setup"));
  assert.deepEqual(
    inner.filter((name) => !places.includes(name)),
    [],
  );
  assert.deepEqual([...new Set(all(pdf, /\/URI \((.*?)\)/g))].sort(), [
    "https://example.org/moves/",
    "https://example.org/moves/dot.svg",
    "https://example.org/moves/moves/jump/#pd-demo-dots",
  ]);
  assert.ok(!site.exists("public"));
});

test("what cannot be printed or written is refused before a browser starts", async () => {
  const site = new Site({ "content/index.md": "# Home\n", "notes.txt": "Mine" });
  for (const [options, message] of [
    [["--out", "notes.txt"], /cannot write `notes.txt`: a file is there that is not a PDF/],
    [["--out", "no/a.pdf"], /its folder does not exist/],
    [["--edition", "fr"], /no edition `fr`[^]*it has `en`/],
  ]) {
    const { status, stderr } = await site.run("pdf", "--browser", "none", ...options);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  assert.equal(site.read("notes.txt"), "Mine");
});

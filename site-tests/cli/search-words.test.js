// The parts of search that need no browser: splitting text as the index does, and judging typos.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Index } from "../../templates/scripts/search/index.js";
import { answer } from "../../templates/scripts/search/interpret.js";
import { corrections } from "../../templates/scripts/search/spelling.js";
import { tokenize } from "../../templates/scripts/search/words.js";
import { ROOT, Site, serveStatic } from "../support/index.js";

test("the script gives the terms that the generator does", () => {
  const cases = JSON.parse(fs.readFileSync(path.join(ROOT, "src/search/words.json"), "utf8"));
  for (const [text, expected] of cases) {
    const terms = tokenize(text).flatMap(({ term, parts }) => [
      term,
      ...parts.map((part) => `(${part.term})`),
    ]);
    assert.equal(terms.join(" "), expected);
  }
});

/** Every way to drop, add, change or swap one letter of a word. */
function typos(word) {
  const all = [...word, ""].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    const swapped = before + after.slice(0, 1) + letter + after.slice(1);
    return [before + after, `${before}q${letter}${after}`, `${before}q${after}`, swapped];
  });
  return all.filter((typo) => typo !== word);
}

test("queries are mended from the built index", async (t) => {
  const words = ["loop", "frame", "timestamp", "spawn_timer", "движение"];
  const site = new Site({
    "content/a.md": `# A\n\n${words.join(" ")}. Del will jump from the ledge. A bold idea.`,
    "content/b.md": "# B\n\nA form, a bolt, a bolt and a bolt. 物理演算",
  });
  await site.build();
  const host = await serveStatic(site.out);
  t.after(host.close);
  const index = new Index(new URL(host.url));

  for (const word of words) {
    for (const typo of typos(word))
      assert.ok((await corrections(index, typo)).includes(word), typo);
  }
  for (const [query, corrected, absent = [], isPartial = false] of [
    ["timest", undefined],
    ["Timstamp zeppelin LOOP", "timestamp LOOP", ["zeppelin"]],
    ["jumping", "jump"],
    ["bolx idea", "bold idea"],
    ["jump form the ledge", "jump from the ledge"],
    ["delta frame", undefined, ["delta"]],
    ["演算 重力加速", undefined, ["重力加速"]],
    ["bolt ledge", undefined, [], true],
  ]) {
    const found = await answer(index, query);
    assert.deepEqual(
      [found.corrected, found.absent, found.isPartial],
      [corrected, absent, isPartial],
    );
    assert.ok(found.pages.length > 0, query);
  }
});

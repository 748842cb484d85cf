// mdBook's preprocessors, by their protocol. `scripts/compare-mdbook --preprocessors` runs a real one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site } from "../support/index.js";

/** A preprocessor that runs `body` on `context`, `book` and each of the `chapters`. */
const script = (body, key = "items") => `const fs = require("node:fs");
if (process.argv[2] === "supports") process.exit(process.argv[3] === "html" ? 0 : 1);
const [context, book] = JSON.parse(fs.readFileSync(0, "utf8"));
const all = (items) => items.flatMap(({ Chapter: it }) => (it ? [it, ...all(it.sub_items)] : []));
const chapters = all(book.${key});
${body}
console.log(JSON.stringify(book));
`;

const book = (settings, files) =>
  new Site({
    "book.toml": `[book]\ntitle = "Loops"\n${settings}`,
    "src/SUMMARY.md":
      "[Pre](pre.md)\n\n# Part\n\n- [A](a/README.md)\n  - [B](a/b.md)\n  - [Soon]()\n",
    "src/pre.md": "# Pre\n\nWORD {{#include part.txt:kept}} \\{{#include part.txt}}\n",
    "src/part.txt": "no\nANCHOR: kept\nincluded WORD\nANCHOR_END: kept\n",
    "src/a/README.md": "# A\n",
    "src/a/b.md": "# B\n\nLINKS\n\n[kept](gone.md)\n",
    ...files,
  });

const heads = (stderr) => stderr.match(/^(error|warning): .*/gm);

test("without the flag nothing is run, and the flag is the hint", async () => {
  const site = book(
    `[preprocessor.mark]\ncommand = "touch ran"\n[preprocessor.epub]\nrenderers = ["epub"]\n`,
    { "src/a/b.md": "# B\n" },
  );
  const { stderr } = await site.build();
  assert.deepEqual(heads(stderr), ["warning: the preprocessor `mark` is not run"]);
  assert.match(stderr, /`--preprocessors` runs `touch ran`/);
  assert.ok(!site.exists("ran"));
});

test("each gets the book in mdBook's order, in the JSON that it takes", async () => {
  const site = book(
    `[preprocessor.early]\ncommand = "node 'my tools/early.cjs'"\nword = "first"
[preprocessor.old]\ncommand = "node old.cjs"\nrenderers = ["html"]
[preprocessor.declines]\ncommand = "false"\n`,
    {
      "my tools/early.cjs": script(`fs.writeFileSync("seen.json", JSON.stringify([context, book]));
for (const it of chapters) it.content = it.content.replace("WORD", context.config.preprocessor.early.word);`),
      "old.cjs": script(
        `for (const it of chapters) it.content = it.content.replace("WORD", it.path).replace("LINKS", "Made:\\n\\n[made](lost.md)");
chapters[1].name = chapters[1].path;
book.sections.push({ Chapter: { name: "Index", content: "# Made", number: null, sub_items: [], path: "made.md" } });`,
        "sections",
      ),
    },
  );
  const { stderr } = await site.build("--preprocessors");
  const [context, { items }] = JSON.parse(site.read("seen.json"));
  assert.deepEqual(
    [context.root, context.renderer, context.config.book.title],
    [site.dir, "html", "Loops"],
  );
  assert.deepEqual(items[1], { PartTitle: "Part" });
  assert.deepEqual(items[2].Chapter.sub_items[1].Chapter, {
    name: "Soon",
    content: "",
    number: [1, 2],
    sub_items: [],
    path: null,
    source_path: null,
    parent_names: ["A"],
  });
  // `early` runs before the includes and `old` after them, and an escaped one stays as text.
  assert.match(site.output("pre.html"), /first included pre\.md \{\{#include part\.txt\}\}/);
  assert.match(site.output("a/index.html"), /<title>a\/index\.md/);
  assert.match(site.output("made.html"), /id="made"/);
  assert.match(site.output("print.html"), /id="made--made"/);
  assert.equal(heads(stderr).length, 2, stderr);
  assert.match(stderr, /`lost\.md`\n --> src\/a\/b\.md:3:[^]*`gone\.md`\n --> src\/a\/b\.md:5:8/);

  site.edit("old.cjs", "it.path).replace", '"again").replace');
  await site.build("--preprocessors");
  assert.match(site.output("pre.html"), /included again/);
});

test("one that is missing, fails, hangs or prints no book is named", async () => {
  const stray = `echo '{"items":[{"Chapter":{"name":"X","content":"","path":"../x.md"}}]}'`;
  const cases = [
    ["", /`odd` cannot be run: there is no program `mdbook-odd`/],
    ["echo out of cheese >&2; exit 3", /`odd` has failed \(exit status: 3\)[^]*out of cheese/],
    ["sleep 600", /`odd` has not ended within 1 s/],
    ["echo Loading", /`odd` has printed something other than a book[^]*Loading/],
    ["true", /`odd` has printed nothing/],
    [stray, /`odd` gives the chapter `\.\.\/x\.md`/],
  ];
  const refused = cases.map(async ([text, message]) => {
    const command = text && `command = "sh odd.sh"\nrenderers = ["html"]\n`;
    const site = book(`[preprocessor.odd]\n${command}`, { "odd.sh": text });
    const limit = text.startsWith("sleep") ? ["--preprocessor-timeout", "1"] : [];
    const stderr = await site.fail("--preprocessors", ...limit);
    assert.match(stderr, message);
    assert.match(stderr, /--> book\.toml:3:15/);
    assert.ok(!site.exists("public"));
  });
  await Promise.all(refused);
  const { stderr } = await book("[preprocessor.odd]\noptional = true\n").build("--preprocessors");
  assert.match(stderr, /warning: the preprocessor `odd` is optional and is not run/);
});

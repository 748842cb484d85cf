// What a site with `[languages]` publishes, and the interface strings that playdoc ships.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Site, unzip } from "../support/index.js";

const BASE = "https://example.org/course/";
const IMAGE = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>`;

const PAGES = {
  "content/index.md": "# Home\n\n[Deutsch](de/index.md)",
  "content/one.md": "---\norder: 2\ndate: 2026-03-04\n---\n# One\n\n## Speed\n",
  "content/two.md":
    "---\norder: 1\ndate: 2026-05-01\n---\n# Two\n\nZebra. [One](one.md#speed) ![](chart.svg)",
  "content/secret.md": "---\ndraft: true\n---\n# Secret",
  "content/arc.svg": IMAGE,
  "content/chart.svg": IMAGE,
  "code/main.py": "print('included')\n",
  "content/de/index.md": "# Anfang",
  "content/de/one.md": `# Eins

## Tempo {#speed}

Giraffe. [a](two.md) [b](../two.md) [c](/two/) [d](/de/two.md) ![e](arc.svg) ![f](../arc.svg) ![g](chart.svg)

{{#include ../code/main.py}}

{{#include ../../code/main.py}}
`,
  "content/de/extra.md": "# Nur hier",
  "content/de/secret.md": "# Geheim",
  "content/de/chart.svg": IMAGE,
};

const SETTINGS = `base_url = "${BASE}"
[strings]
next = "Onward"
[languages.de]
title = "Der Kurs"
strings = { previous = "Davor" }
`;

const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1).join(" "));
const article = (html) => html.match(/<article.*<\/article>/s)[0];
const alternates = (html) => all(html, /rel="alternate" hreflang="(.*?)" href="(.*?)"/g);
const switcher = (html) =>
  all(html.match(/<details class="pd-languages".*?<\/details>/s)[0], /href="(.*?)"/g);

let site;
before(async () => {
  site = new Site({ ...PAGES, "playdoc.toml": SETTINGS });
  assert.doesNotMatch((await site.build()).stderr, /warning/);
});

test("an edition has its own menu, strings and dates, in the original's order", () => {
  const html = site.output("de/one/index.html");
  assert.match(html, /<html lang="de".*<title>Eins · Der Kurs</s);
  assert.match(html, /id="pd-menu".*>Two<.*>Eins<.*>Nur hier</s);
  assert.match(html, />4\. März 2026<.*>Davor<.*>Weiter</s);
  assert.match(site.output("two/index.html"), />Onward</);
  assert.doesNotMatch(site.output("one/index.html").match(/id="pd-menu".*?<\/nav>/s)[0], /de\//);
  assert.ok(!site.outputs().some((name) => name.includes("secret")));
});

test("links stay in the edition, and files are the original's unless it has its own", () => {
  const html = article(site.output("de/one/index.html"));
  assert.deepEqual(all(html, /href="([^#]*?)">[a-d]</g), Array(4).fill("../two/"));
  assert.deepEqual(all(html, /src="(.*?)"/g), ["../../arc.svg", "../../arc.svg", "../chart.svg"]);
  assert.equal(all(html, /(included)/g).length, 2);
  assert.match(site.output("de/two/index.html"), /href="\.\.\/one\/#speed".*src="\.\.\/chart/s);
  assert.match(article(site.output("index.html")), /href="de\/"/);
  assert.match(site.output("de/404.html"), /href="\/course\/assets\/.*href="\/course\/de\/"/s);
  const copies = site.outputs().filter((name) => /^de\/.*\.(js|css|svg)$/.test(name));
  assert.deepEqual(copies, ["de/chart.svg"]);
});

test("the switcher keeps the page, or else leads home", () => {
  assert.deepEqual(switcher(site.output("two/index.html")), ["./", "../de/two/"]);
  assert.deepEqual(switcher(site.output("de/one/index.html")), ["../../one/", "./"]);
  assert.deepEqual(switcher(site.output("de/extra/index.html")), ["../../", "./"]);
});

test("translations name each other, in their heads and in the one sitemap", () => {
  const expected = [`en ${BASE}one/`, `de ${BASE}de/one/`, `x-default ${BASE}one/`];
  assert.deepEqual(alternates(site.output("one/index.html")), expected);
  assert.deepEqual(alternates(site.output("de/one/index.html")), expected);
  const sitemap = site.output("sitemap.xml");
  assert.deepEqual(alternates(sitemap.match(/<loc>[^<]*de\/one\/.*/)[0]), expected);
  const listed = all(sitemap, /<loc>(.*?)</g).map((url) => url.slice(BASE.length));
  assert.deepEqual(listed.sort(), ["", "de/", "de/extra/", "de/one/", "one/", "two/"]);
});

test("a page with no translation is marked, and is the original's to crawlers and feeds", () => {
  const html = site.output("de/two/index.html");
  assert.match(html, /class="pd-fallback".*<article[^>]* lang="en" dir="ltr"/s);
  assert.ok(html.includes(`<link rel="canonical" href="${BASE}two/">`));
  assert.deepEqual([...alternates(html), ...alternates(site.output("two/index.html"))], []);
  assert.doesNotMatch(site.output("de/one/index.html"), /pd-fallback/);
  assert.deepEqual(all(site.output("de/atom.xml"), /<id>(.*?)</g), [
    `${BASE}de/`,
    `${BASE}de/one/`,
  ]);
  assert.doesNotMatch(site.output("atom.xml"), /\/de\//);
});

test("a rebuild follows a translation and an image that come and go", async () => {
  const changing = new Site({ ...PAGES, "playdoc.toml": SETTINGS });
  await changing.build();
  changing.write("content/de/two.md", "# Zwei").write("content/de/arc.svg", IMAGE);
  await changing.remove("content/de/chart.svg").build();
  const sources = all(article(changing.output("de/one/index.html")), /src="(.*?)"/g);
  assert.deepEqual(sources, ["../arc.svg", "../arc.svg", "../../chart.svg"]);
  assert.equal(alternates(changing.output("two/index.html")).length, 3);
});

test("an exercise that only a translation sets has a starter that stands alone", async () => {
  const course = new Site({
    "playdoc.toml": "print = true\n[languages.de]",
    "content/index.md": "# Home",
    "content/de/task.md": "# Aufgabe\n\n{{#exercise sum stage=two}}\nAddiere.",
    "demos/sum/demo.toml": 'stages = ["one", "two"]',
    "demos/sum/index.html": '<!DOCTYPE html><title>Sum</title><script src="sum.js"></script>',
    "demos/sum/sum.js": "let sum = 1;\nsum += 1; // STAGE: two\n",
    "demos/sum/sum.test.js": 'require("node:test")("adds", () => {}); // STAGE: two\n',
  });
  await course.build();
  const starter = "demos/sum/two/sum-two-exercise.zip";
  assert.ok(course.output("de/task/index.html").includes(`href="../../${starter}"`));
  assert.ok(course.output("de/print/index.html").includes("Addiere."));
  const bundle = await unzip(course.path(`public/${starter}`));
  const loaded = all(bundle.read("index.html"), /<(?:script|link)[^>]* (?:src|href)="(.*?)"/g);
  assert.ok(loaded.length > 0);
  for (const name of loaded) assert.ok(bundle.exists(name), name);
});

test("with no table, content/de/ is a section like any other", async () => {
  const plain = new Site({ "content/index.md": "# Home", "content/de/a.md": "# A" });
  await plain.build();
  assert.match(plain.output("de/a/index.html"), /<html lang="en"/);
  assert.match(plain.output("index.html"), /id="pd-menu".*href="de\/a\/"/s);
  assert.ok(!plain.outputs().some((name) => name.includes("editions")));
});

test("`language` alone brings its strings and dates, under the site's own", async () => {
  const page = { "content/index.md": "---\ndate: 2026-03-04\n---\n# A", "content/b.md": "# B" };
  const months = Array.from("أبتثجحخدذرزس").join("، ");
  for (const [settings, expected] of [
    ['language = "pt-BR"\nstrings.next = "Avante"', />4 de março de 2026<.*>Avante</s],
    ['language = "ja"', />2026年3月4日<.*>次へ</s],
    [`language = "ar"\nstrings.months = "${months}"`, />4 ت 2026</],
  ]) {
    const other = new Site({ ...page, "playdoc.toml": settings });
    assert.doesNotMatch((await other.build()).stderr, /warning/);
    assert.match(other.output("index.html"), expected);
  }
});

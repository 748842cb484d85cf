// What a page reads from the rest of the site, which must stay right under the page cache: the
// numbers of other pages' figures, and the sizes of images.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site } from "../support/index.js";

const svg = (width, height) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"/>`;

/** The head of a JPEG of 40 by 30 pixels, with an EXIF orientation. */
const jpeg = (orientation) =>
  Buffer.from(
    `ffd8 ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 000${orientation}0000 00000000
     ffc0 000b 08 001e 0028 01 011100 ffd9`.replace(/\s/g, ""),
    "hex",
  );

const all = (html, pattern) => Array.from(html.matchAll(pattern), (match) => match[1]);
const references = (html) => all(html, /<a href="[^"]*#(?:fig|eq)-[^>]*>([^<]*)</g);

test("references across pages follow each change of number", async () => {
  const site = new Site({
    "content/index.md": "[](b.md#fig-arc) [](b.md#eq-fall) [](#fig-own)\n\n![o](a.svg){#fig-own}",
    "content/b.md":
      "![Arc](a.svg){#fig-arc}\n\n$$\\begin{equation}h\\label{eq-fall}\\end{equation}$$\n\n[](index.md#fig-own)",
    "content/a.svg": svg(4, 3),
  });
  await site.build();
  assert.deepEqual(references(site.output("index.html")), ["Figure 1", "(1)", "Figure 1"]);
  assert.deepEqual(references(site.output("b/index.html")), ["Figure 1"]);

  site.edit("content/b.md", /^/, "![New](a.svg){#fig-new}\n\n");
  await site.build();
  assert.deepEqual(references(site.output("index.html")), ["Figure 2", "(1)", "Figure 1"]);

  site.edit("content/b.md", "#fig-arc", "#fig-arcs");
  assert.match(await site.fail(), /`b.md` has no `#fig-arc`[^]*index.md:1:[^]*mean `fig-arcs`/);
  assert.match((await site.build("--lenient")).stderr, /^warning: broken reference/);
  assert.equal(references(site.output("index.html"))[0], "??");

  site.edit("content/b.md", "#fig-arcs", "#fig-arc");
  site.write("playdoc.toml", '[strings]\n"figures.reference" = "図{number}"');
  await site.build();
  assert.equal(references(site.output("index.html"))[0], "図2");
});

test("images have the size that a browser shows, and all but the first load lazily", async () => {
  const site = new Site({
    "content/index.md":
      "![](a.svg) ![](up.jpg) ![](turned.jpg) ![](free.svg) ![](text.png) ![](up.jpg){#fig-a width=20}",
    "content/a.svg": svg("1in", 20),
    "content/up.jpg": jpeg(3),
    "content/turned.jpg": jpeg(6),
    "content/free.svg": '<svg viewBox="0 0 4 3"/>',
    "content/text.png": "not an image",
  });
  const images = () => all(site.output("index.html").split("<main")[1], /<img \S+ alt=""(.*?)>/g);
  await site.build();
  assert.deepEqual(images(), [
    ' width="96" height="20"',
    ' width="40" height="30" loading="lazy"',
    ' width="30" height="40" loading="lazy"',
    ' loading="lazy"',
    ' loading="lazy"',
    ' width="20" height="15" loading="lazy"',
  ]);
  await site.write("content/a.svg", svg("2in", 20)).build();
  assert.equal(images()[0], ' width="192" height="20"');
});

test("only a page with a figure loads their styles", async () => {
  const site = new Site({
    "content/index.md": "![a](a.svg) [](b.md#fig-a)",
    "content/b.md": "![a](a.svg){#fig-a}",
    "content/a.svg": svg(4, 3),
  });
  await site.build();
  assert.doesNotMatch(site.output("index.html"), /assets\/figures/);
  assert.match(site.output("b/index.html"), /assets\/figures/);
});

test("a reference to another page carries that page's title, and follows a change of it", async () => {
  const site = new Site({
    "content/index.md": "See \\eqref{far/b.md#eq-a} and [](far/b.md#eq-a).",
    "content/far/b.md": "# Falling\n\n$$h \\label{eq-a}$$\n\n[](b.md#eq-a)",
  });
  const titles = (page) =>
    Array.from(site.output(page).matchAll(/ data-page="(.*?)" class/g), (it) => it[1]);
  await site.build();
  assert.deepEqual(
    [titles("index.html"), titles("far/b/index.html")],
    [["Falling", "Falling"], []],
  );
  await site.edit("content/far/b.md", "Falling", "Up & down").build();
  assert.deepEqual(titles("index.html"), ["Up &amp; down", "Up &amp; down"]);
});

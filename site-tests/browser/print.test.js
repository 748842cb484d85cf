// The whole site on one page, and any page on paper.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Site, eachBrowser, serveStatic } from "../support/index.js";
import { FILES } from "./print-site.js";

const site = new Site(FILES);
let host;
before(async () => {
  await site.build();
  // The pages have styles of their own.
  host = await serveStatic(site.out, { csp: null });
});

test("the one page is kept from search engines, and gives way to an author's own", async () => {
  assert.match(site.output("print/index.html"), /<meta name="robots" content="noindex">/);
  assert.doesNotMatch(site.output("sitemap.xml"), /print/);
  const own = new Site({ "playdoc.toml": "print = true\n", "content/print.md": "# Mine\n" });
  assert.match((await own.build()).stderr, /not published on one page[^]*playdoc\.toml:1/);
  assert.doesNotMatch(own.output("print/index.html"), /pd-whole-site/);
});

test("a book has the one page unless it turns that off, and an edit reaches it", async () => {
  const book = new Site({
    "book.toml": "",
    "src/SUMMARY.md": "# Summary\n\n# Basics\n\n- [A](a.md)\n  - [B](in/b.md)\n",
    "src/a.md": "# A\n",
    "src/in/b.md": "## B\n\n[Home](../index.html)\n",
  });
  await book.build();
  await book.edit("src/a.md", "# A\n", "# A\n\nNew words\n").build();
  const html = book.output("print.html");
  assert.match(html, /aria-level="1">Basics.*aria-level="2">.*New words.*aria-level="3">/s);
  assert.match(html, /<a href="#a">Home/);
  await book.write("book.toml", "[output.html.print]\nenable = false\n").build();
  assert.doesNotMatch(book.output("print.html"), /New words/);
});

eachBrowser("printing", ({ name, open }) => {
  test("ids are unique, and all that names one stays within its chapter", async (t) => {
    const page = await open(t, `${host.url}print/`);
    const found = await page.evaluate(() => {
      const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
      const chapter = (id) => document.getElementById(id)?.closest("section[id]")?.id;
      const ids = all("[id]", (it) => it.id);
      const inner = all('a[href^="#"]', (it) => decodeURIComponent(it.hash.slice(1)));
      const named = (selector, name) =>
        all(`#moves-run ${selector}`, (it) =>
          chapter(decodeURIComponent(it.getAttribute(name)).match(/[\w:-]{5,}/)[0]),
        );
      return {
        repeated: ids.filter((id, at) => ids.indexOf(id) !== at),
        dangling: inner.filter((id) => !ids.includes(id)),
        contents: all(".pd-print-contents a", (it) => it.hash),
        links: all("#moves-run h2 + p > a", (it) => decodeURIComponent(it.getAttribute("href"))),
        named: [
          ...named("label", "for"),
          ...named("[aria-describedby]", "aria-describedby"),
          ...named("rect", "fill"),
          ...named("use", "href"),
          ...named(".footnote-ref a", "href"),
        ],
        colours: all("[id$=--swatch]", (it) => getComputedStyle(it).color),
        images: all("img", (it) => it.naturalWidth),
        numbers: all(".pd-number", (it) => it.textContent.match(/\w+‑\d/)?.[0]),
        title: document.title,
        demo: all("figure:has(playdoc-arena)", (it) => it.innerText.replace(/\s+/g, " ").trim()),
        isOpen: document.querySelector("main details").open,
      };
    });
    assert.deepEqual(found, {
      repeated: [],
      dangling: [],
      contents: ["#index", "#moves", "#moves-jump", "#moves-run", "#wide"],
      links: ["#moves-run--setup", "#moves-jump--größe", "../dot.svg"],
      named: Array(5).fill("moves-run"),
      colours: ["rgb(1, 0, 0)", "rgb(2, 0, 0)"],
      images: [8, 8],
      numbers: ["B‑1", "A‑1", "B‑1"],
      title: "Moves",
      demo: ["Play this demo: https://example.org/moves/moves/jump/ Dots appear."],
      isOpen: true,
    });
    assert.deepEqual([page.errors, host.missing], [[], []]);
    assert.ok(host.requests.includes("demos/dots/play/poster.svg"), String(host.requests));
    assert.doesNotMatch(host.requests.join(), /arena[^,]*\.js/);
  });

  // Only Chromium can be asked to show a page as it would print.
  test("on paper a page loses nothing", { skip: name !== "chromium" }, async (t) => {
    const page = await open(t, `${host.url}wide/`);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await page.emulateMediaType("print");
    await page.setViewport({ width: 640, height: 900 });
    const found = await page.evaluate(() => {
      const right = (selector) => {
        const range = document.createRange();
        range.selectNodeContents(document.querySelector(selector));
        return range.getBoundingClientRect().right;
      };
      const heading = document.createRange();
      heading.selectNodeContents(document.querySelector("th"));
      const seen = {
        cut: ["table", "math", "pre"].filter((selector) => right(selector) > innerWidth),
        headingLines: heading.getClientRects().length,
        isOpen: document.querySelector("main details").open,
      };
      dispatchEvent(new Event("afterprint"));
      return { ...seen, staysOpen: document.querySelector("main details").open };
    });
    assert.deepEqual(found, { cut: [], headingLines: 1, isOpen: true, staysOpen: false });
  });
});

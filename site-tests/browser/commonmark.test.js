// Builds each example of the CommonMark specification as a page, and has a browser compare the
// result with the specification's HTML.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import spec from "commonmark-spec";
import { BROWSERS, ROOT, Site, eachBrowser } from "../support/index.js";

/** The examples that leave raw HTML open, which playdoc mends. docs/content/reference/writing-pages.md lists them. */
const MENDED = [156, 157, 158, 173];

/** The specification draws each tab as an arrow. */
const withTabs = (text) => text.replaceAll("→", "\t");

/** Reduces HTML to its elements and its text. It runs in the browser. */
function outline(html) {
  const { body } = new DOMParser().parseFromString(`<!DOCTYPE html><body>${html}`, "text/html");
  for (const anchor of body.querySelectorAll("a.anchor")) anchor.remove();
  for (const listing of body.querySelectorAll(".listing")) {
    const [pre, code] = ["pre", "code"].map((name) => document.createElement(name));
    code.textContent = listing.querySelector("code").textContent;
    pre.append(code);
    listing.replaceWith(pre);
  }
  const show = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return JSON.stringify(node.data).slice(1, -1);
    const inner = [...node.childNodes].map(show).join("");
    return `⟨${node.nodeName}⟩${inner}⟨/${node.nodeName}⟩`;
  };
  // White space counts exactly in code. Elsewhere a run is one space, and none beside a block.
  const texts = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.parentElement.closest("code")) text.data = text.data.replace(/[ \t\n]+/g, " ");
  }
  return show(body).replace(/ *(⟨\/?(?:BODY|P|H\d|UL|OL|LI|BLOCKQUOTE|PRE|HR)⟩) */g, "$1");
}

eachBrowser(
  "CommonMark",
  ({ open }) => {
    test("every example gives the specified elements and text, unless it is mended", async (t) => {
      const site = new Site({
        "playdoc.toml": "search = false",
        "templates/page.html": "{{ page.content }}",
      });
      for (const { number, markdown } of spec.tests) {
        site.write(`content/${number}.md`, `---\ntitle: Example\n---\n${withTabs(markdown)}`);
      }
      // The examples link to files that do not exist.
      const { stderr } = await site.build("--lenient");
      const pairs = spec.tests.map(({ number, html }) => [
        site.output(`${number}/index.html`),
        withTabs(html),
      ]);
      const page = await open(t, "about:blank");
      const outlines = await page.evaluate(
        `${JSON.stringify(pairs)}.map((pair) => pair.map(${outline}))`,
      );
      for (const [index, [actual, expected]] of outlines.entries()) {
        const { number } = spec.tests[index];
        if (MENDED.includes(number)) {
          assert.notEqual(actual, expected, `example ${number}`);
          assert.match(stderr, new RegExp(`is never closed.*\\n.*content/${number}\\.md:`));
        } else {
          assert.equal(actual, expected, `example ${number}`);
        }
      }
    });
  },
  { only: BROWSERS.slice(0, 1) },
);

test("the manual gives the figures that this file proves", () => {
  const manual = fs.readFileSync(
    path.join(ROOT, "docs/content/reference/writing-pages.md"),
    "utf8",
  );
  const words = manual.replace(/\s+/g, " ");
  const total = spec.tests.length;
  assert.ok(words.includes(`${total - MENDED.length} of the ${total} examples`));
  assert.ok(words.includes(`${MENDED.slice(0, -1).join(", ")} and ${MENDED.at(-1)}`));
});

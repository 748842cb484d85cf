// Every kind of page passes axe-core, light and dark, wide and narrow, and is valid HTML.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import axe from "axe-core";
import { HtmlValidate } from "html-validate";
import { eachBrowser, listFiles, ownSite, serveStatic, until, unzip } from "../support/index.js";
import { showcase } from "./theme-site.js";

const VIEWS = [
  { scheme: "light", width: 1280 },
  { scheme: "dark", width: 1280 },
  { scheme: "light", width: 360 },
  { scheme: "dark", width: 360 },
];

const folders = {};
const hosts = {};
before(async () => {
  const site = showcase();
  await site.build();
  const own = await ownSite();
  const bundle = await unzip(path.join(own, "demos/gem-collector/gem-collector.zip"));
  Object.assign(folders, { showcase: site.out, own, bundle: bundle.dir });
  for (const [name, folder] of Object.entries(folders)) hosts[name] = await serveStatic(folder);
});

/** Of the course's second edition, its home, its translated lesson and one fallback stand for the rest. */
const REPEATED = /^de\/(?!index|game-loop\/|snake\/)/;

const pagesOf = (folder) =>
  listFiles(folder).filter((name) => name.endsWith(".html") && !REPEATED.test(name));

async function assertAccessible(page, views = VIEWS) {
  await page.evaluate(axe.source);
  for (const { scheme, width } of views) {
    await page.setViewport({ width, height: 800 });
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
    const { violations, passes } = await page.evaluate(async () => {
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      await Promise.allSettled(document.getAnimations().map((each) => each.finished));
      // Measuring each token's contrast is slow, so only a page's first three listings are read.
      const exclude = [...document.querySelectorAll(".listing code")].slice(3);
      return window.axe.run({ exclude }, { resultTypes: ["violations"] });
    });
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
    assert.deepEqual(found, [], `${page.url()}, ${scheme}, ${width} px`);
    assert.ok(passes.some(({ id }) => id === "color-contrast"));
  }
}

test("every page is valid HTML, with no inline script or style", async () => {
  const validator = new HtmlValidate({
    extends: ["html-validate:standard"],
    rules: { "no-inline-style": ["error", { allowedProperties: [] }], "no-style-tag": "error" },
  });
  for (const folder of Object.values(folders)) {
    for (const name of pagesOf(folder)) {
      const html = fs.readFileSync(path.join(folder, name), "utf8");
      const { results } = await validator.validateString(html);
      const faults = results.flatMap(({ messages }) => messages);
      assert.deepEqual(
        faults.map(({ line, column, message }) => `${name}:${line}:${column} ${message}`),
        [],
      );
      assert.doesNotMatch(html, /<script(?![^>]* src=)[^>]*>/, name);
    }
  }
});

eachBrowser(
  "axe-core",
  ({ open }) => {
    for (const [kind, url] of [
      ["a home page", ""],
      ["a page with every kind of markup", "guide/markup/"],
      ["a folder's index", "notes/"],
      ["the 404 page", "404.html"],
    ]) {
      test(`passes ${kind}`, async (t) => {
        await assertAccessible(await open(t, hosts.showcase.url + url));
      });
    }

    test("passes the search dialog with results", async (t) => {
      const page = await open(t, hosts.showcase.url);
      await page.keyboard.type("/frame");
      await until(() => page.$("#pd-search li p mark"));
      await assertAccessible(page);
    });

    test("passes the open menu of a phone", async (t) => {
      const viewport = { width: 360, height: 800 };
      const page = await open(t, `${hosts.showcase.url}guide/`, { viewport });
      await page.click("[popovertarget=pd-menu]");
      await assertAccessible(page, VIEWS.slice(2));
    });

    test("passes the home page, the gallery, a tutorial and a demo's page", async (t) => {
      const demo = await open(t, `${hosts.own.url}demos/gem-collector/`);
      const tutorial = await demo.$eval("#pd-tutorials + ul li:last-child a", (a) => a.href);
      await assertAccessible(demo, [VIEWS[0], VIEWS[3]]);
      for (const url of [hosts.own.url, `${hosts.own.url}demos/`, tutorial]) {
        await assertAccessible(await open(t, url), [VIEWS[1], VIEWS[2]]);
      }
    });

    test("passes a bundle's page", async (t) => {
      const [index] = pagesOf(folders.bundle);
      await assertAccessible(await open(t, hosts.bundle.url + index));
    });
  },
  { only: ["chromium"] },
);

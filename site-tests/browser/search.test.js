// Search, driven by keyboard on a plain static host.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Site, eachBrowser, serveStatic, until } from "../support/index.js";
import { AWKWARD_TITLE, arrive, showcase } from "./theme-site.js";

const FIRST_QUERY_BYTES = 300_000;

const FILLER = "Some words that only take up room.\n\n".repeat(40);

const PAGES = {
  scripts: `# Scripts

## Wrapped

物理演
算を使う。**注意：**ここを読む。<ruby>重力<rt>じゅうりょく</rt></ruby>加速度

## Letters

Co&shy;operate in Łódź on smørrebrød. والمُحَرِّك

## Signs

Use \`?\`, or C++.

## Sharp

C# is not C. $\\operatorname{hidden}$ <svg><text>hidden</text></svg>
`,
  scattered: `# Motion\n\n## Slow\n\n${"Motion is slow, and the slow ramp has a cap. ".repeat(9)}`,
  exact: `# Stalls

## Cap the ramp

${FILLER}It runs in *slow* motion.

${FILLER}<details><summary>More</summary>A quagga.</details>

\`\`\`js tab="One"
first();
\`\`\`

\`\`\`js tab="Two"
okapi();
\`\`\`
`,
};

let site, host;
before(async () => {
  site = showcase();
  for (const [name, text] of Object.entries(PAGES)) site.write(`content/notes/${name}.md`, text);
  await site.build();
  host = await serveStatic(site.out);
});

async function openSearch(page) {
  await page.keyboard.press("/");
  await page.waitForSelector("#pd-search input:focus");
}

const status = (page) => page.$eval("#pd-search [role=status]", (node) => node.textContent);

/** Enters a query, and gives each page's leading link. */
async function find(page, query) {
  await page.$eval("#pd-search input", (input) => input.select());
  await page.keyboard.press("Backspace");
  await until(async () => (await status(page)).startsWith("Search the"));
  // All at once, as an input method enters it, so that no partial query runs.
  await page.evaluate((text) => document.execCommand("insertText", false, text), query);
  await until(async () => !(await status(page)).startsWith("Search the"));
  return page.$$eval("#pd-search li > a:first-child", (links) =>
    links.map((link) => ({
      url: decodeURI(link.href.split("/course/")[1].replace(/\?[^#]*/, "")),
      title: link.querySelector("strong").textContent,
      excerpt: link.querySelector("p").textContent,
      marks: [...link.querySelectorAll("mark")].map((mark) => mark.textContent),
    })),
  );
}

/** The text of the marks in the page, once the one that has focus is in sight. */
async function landed(page) {
  await page.waitForFunction(() => {
    const mark = document.querySelector(".pd-match:focus");
    const { x, y, height } = mark?.getBoundingClientRect() ?? {};
    return mark && document.elementFromPoint(x + 2, y + height / 2) === mark;
  });
  return page.$$eval(".pd-match", (marks) => marks.map((mark) => mark.textContent).join(""));
}

/** Pages of 900 words drawn from 200,000, a few common and most rare, as in real text. */
function largeSite(count) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const letter = () => "etaoinshrdlucmfwypvbgk"[Math.floor(22 * random() ** 1.5)];
  const spell = () => Array.from({ length: 3 + 7 * random() }, letter).join("");
  const vocabulary = Array.from({ length: 200_000 }, spell);
  const word = () => vocabulary[Math.floor(vocabulary.length ** random()) - 1];
  const words = (length) => Array.from({ length }, word).join(" ");
  const large = new Site();
  for (let page = 0; page < count; page++) {
    const sections = Array.from({ length: 6 }, () => `## ${words(4)}\n\n${words(146)}\n\n`);
    const text = `# ${words(5)}\n\nserial${page}x\n\n${sections.join("")}`;
    large.write(`content/part-${Math.floor(page / 50)}/page-${page}.md`, text);
  }
  return { large, vocabulary };
}

eachBrowser(
  "search",
  ({ open, name }) => {
    test("nothing loads until it opens, and Escape returns focus", async (t) => {
      host.requests.length = 0;
      const page = await open(t, `${host.url}guide/`);
      const searchRequests = () => host.requests.filter((file) => file.includes("search"));
      assert.deepEqual(searchRequests(), []);
      await page.focus("#pd-search-button");
      await page.keyboard.press("Enter");
      await page.waitForSelector("#pd-search input:focus");
      await find(page, "frame");
      assert.notDeepEqual(searchRequests(), []);
      await page.keyboard.press("Escape");
      await page.waitForSelector("#pd-search-button:focus");
      assert.deepEqual(page.errors, []);
    });

    test("finds identifiers and other scripts, with excerpts and heading links", async (t) => {
      const page = await open(t, `${host.url}guide/start/`);
      await openSearch(page);
      for (const [query, url, marks] of [
        ["spawn_timer", "notes/code/#spawning", ["spawn_timer"]],
        ["self.spawn_t", "notes/code/#spawning", ["self.spawn_timer"]],
        ["requestanimationframe", "notes/code/#frames", ["requestAnimationFrame"]],
        ["AnimationFrame cafe", "notes/code/#frames", ["Frames", "AnimationFrame", "café"]],
        ["zeppelins", "notes/awkward/", ["zeppelin"]],
        ["СЧЕТ", "notes/ru/#игровой-цикл", ["Счёт"]],
        ["游戏世界", "notes/zh/#循环", ["游戏世界"]],
        ["态", "notes/zh/#循环", ["态"]],
        ["ループ", "notes/ja/#一時停止", ["ループ"]],
        ["物理演算", "notes/scripts/#wrapped", ["物理演算"]],
        ["重力加速度", "notes/scripts/#wrapped", ["重力加速度"]],
        ["cooperate", "notes/scripts/#letters", ["Co\u00ADoperate"]],
        ["lodz smorrebrod", "notes/scripts/#letters", ["Łódź", "smørrebrød"]],
        ["المحرك", "notes/scripts/#letters", ["والمُحَرِّك"]],
        ["?", "notes/scripts/#signs", ["?"]],
        ["c++", "notes/scripts/#signs", ["C++"]],
        ["C#", "notes/scripts/#sharp", ["C#"]],
      ]) {
        const results = (await find(page, query)).map(({ url, marks }) => ({ url, marks }));
        assert.deepEqual(results, [{ url, marks }], query);
      }
      assert.deepEqual(await find(page, "hidden"), []);
      assert.equal(await status(page), "Nothing matches “hidden”.");
      assert.deepEqual(page.errors, []);
    });

    test("phrases and headings come first, and a changed query is told", async (t) => {
      const page = await open(t, host.url);
      await openSearch(page);
      for (const [query, said] of [
        ["slow motion", "Pages found: 2"],
        ["cap the ramp", "Pages found: 2"],
        ["lsow motoin", "Showing results for “slow motion”. Pages found: 2"],
        ["slow motion xylophone", "No page has “xylophone”. Pages found: 2"],
      ]) {
        assert.equal((await find(page, query))[0].url, "notes/exact/#cap-the-ramp", query);
        assert.equal(await status(page), said);
      }
    });

    test("a result lands on its match, wherever that is hidden, and marks it", async (t) => {
      const page = await open(t, host.url);
      await openSearch(page);
      await page.keyboard.type("slow motion\n");
      await arrive(page, `${host.url}notes/exact/#cap-the-ramp`);
      assert.equal(await landed(page), "slow motion");
      await page.evaluate(() => (window.isSameLoad = true));
      for (const word of ["quagga", "okapi"]) {
        await openSearch(page);
        await page.keyboard.type(`${word}\n`);
        await page.waitForSelector("#pd-search:not([open])");
        assert.equal(await landed(page), word);
      }
      await page.keyboard.press("Escape");
      assert.equal(await page.$(".pd-match"), null);
      assert.ok(await page.evaluate(() => window.isSameLoad));
      assert.deepEqual(page.errors, []);
    });

    test("a title outranks mentions, and markup in results stays text", async (t) => {
      const page = await open(t, host.url);
      await openSearch(page);
      const urls = (await find(page, "loop")).map(({ url }) => url.split("#")[0]);
      assert.deepEqual(urls, ["", "guide/start/"]);
      const [result] = await find(page, "zeppelin");
      assert.equal(result.title, AWKWARD_TITLE);
      assert.equal(await page.$eval("#pd-search small", (trail) => trail.textContent), "Notes");
      assert.equal(result.excerpt, "A zeppelin <img src=x>.");
      await find(page, "<qqq>$&{query}");
      assert.equal(await status(page), "Nothing matches “<qqq>$&{query}”.");
    });

    test("arrow keys choose a result, and Enter opens it", async (t) => {
      const page = await open(t, `${host.url}notes/`);
      await openSearch(page);
      await find(page, "waits");
      for (const key of ["Down", "Down", "Down", "Up"]) await page.keyboard.press(`Arrow${key}`);
      await page.keyboard.press("Enter");
      await arrive(page, `${host.url}guide/start/#step-two`);
    });

    test("what is typed while it loads is kept, and Enter waits for the results", async (t) => {
      const slow = await serveStatic(site.out);
      t.after(slow.close);
      const page = await open(t, slow.url);
      let release;
      const held = new Promise((resolve) => (release = resolve));
      slow.delay = () => held;
      await page.keyboard.type("/spawn_");
      release();
      await page.waitForSelector("#pd-search input:focus");
      await page.keyboard.type("timer\n");
      await arrive(page, `${slow.url}notes/code/#spawning`);
    });

    if (name !== "chromium") return;

    test("Japanese wraps with no space, and takes emphasis beside its punctuation", () => {
      const html = site.output("notes/scripts/index.html");
      assert.ok(html.includes("物理演算を使う。<strong>注意：</strong>ここを読む。"));
    });

    test("a lost connection is told, and the query can be tried again", async (t) => {
      const page = await open(t, host.url);
      await openSearch(page);
      await page.setCacheEnabled(false);
      await page.setOfflineMode(true);
      assert.deepEqual(await find(page, "zeppelin"), []);
      assert.match(await status(page), /could not be loaded/);
      await page.setOfflineMode(false);
      await page.keyboard.press("Enter");
      await arrive(page, `${host.url}notes/awkward/`);
    });

    test("a first query on 1,000 pages fetches at most 300 KB gzipped", async (t) => {
      const { large, vocabulary } = largeSite(1000);
      await large.build();
      const big = await serveStatic(large.out);
      t.after(big.close);
      const size = (file) => {
        const bytes = fs.readFileSync(path.join(large.out, file.replace(/(^|\/)$/, "/index.html")));
        return gzipSync(bytes).length;
      };
      let page;
      const common = vocabulary.slice(0, 12);
      const misspelt = common.map((word) => `z${word.slice(1)}`);
      for (const query of ["esrial777x", common.join(" "), misspelt.join(" "), "et"]) {
        page = await open(t, big.url, { prepare: (page) => page.setCacheEnabled(false) });
        big.requests.length = 0;
        await openSearch(page);
        const results = await find(page, query);
        if (query === "esrial777x") assert.equal(results[0].url, "part-15/page-777/");
        else assert.equal(results.length, 6, query);
        const bytes = big.requests.map(size).reduce((sum, each) => sum + each);
        t.diagnostic(`${bytes} bytes gzipped in ${big.requests.length} files for "${query}"`);
        assert.ok(bytes <= FIRST_QUERY_BYTES, `${bytes} bytes for "${query}"`);
      }
      await page.click("#pd-search ol + button");
      await page.waitForSelector("#pd-search li:nth-child(7) a:focus");
    });
  },
  { watchesNetwork: true },
);

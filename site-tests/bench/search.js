// How often the right section comes first, in the real search box and in Pagefind, on the same built
// pages. The queries are in search/. With PLAYDOC_BENCH_BOOK set to a checkout of rust-lang/book, that
// is scored too. PLAYDOC_BENCH_MISSES=tuning or =all lists the queries that playdoc gets wrong.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Site, ownSite, run, serveStatic, temporaryFolder } from "../support/index.js";
import { printTable, withPage } from "./measure.js";

const PAGEFIND = "pagefind@1.6.0";

/** What playdoc's index leaves out, so that Pagefind is not misled by it either. */
const NO_PROSE = "playdoc-arena,playdoc-plot,svg,math,nav,.pd-cards,.pd-dateline,[data-unsearched]";

/** The queries of a file, each with its kind, its labels, and whether it is held back from tuning. */
function readQueries(name) {
  const text = fs.readFileSync(new URL(`search/${name}.txt`, import.meta.url), "utf8");
  const groups = text.split(/^\[/m).slice(1);
  return groups.flatMap((group) => {
    const [head, ...lines] = group.trim().split("\n");
    return lines.map((line, at) => {
      const [query, labels] = line.split(" | ");
      const places = labels.split(" ").map((label) => label.split("#"));
      return { kind: head.slice(0, -1), query, places, isHeldBack: at % 2 === 1 };
    });
  });
}

/** The address from the root of each page that playdoc has indexed. */
function indexedPages(out) {
  const read = (name) => JSON.parse(fs.readFileSync(path.join(out, "assets/search", name), "utf8"));
  return read("index.json").pages.flatMap((name) => read(name).map(([url]) => url));
}

const fileOf = (url) => decodeURI(url).replace(/(^|\/)$/, "$1index.html");

/** Fails if a label names no heading, as when a lesson has been rewritten. */
function checkLabels(out, queries) {
  const pages = indexedPages(out);
  for (const [page, id] of queries.flatMap(({ places }) => places)) {
    const url = pages.find((url) => url.startsWith(page));
    const html = url && fs.readFileSync(path.join(out, fileOf(url)), "utf8");
    assert.ok(html && new RegExp(`<h\\d id="${id}`).test(html), `no section ${page}#${id}`);
  }
}

/** The page and the heading's id of the first result of each query, from the search box. */
function askPlaydoc(host, queries) {
  return withPage(async (page) => {
    await page.goto(host.url);
    await page.keyboard.press("/");
    await page.waitForSelector("#pd-search input:focus");
    const answers = [];
    for (const { query } of queries) {
      const href = await page.$eval("#pd-search", firstResult, query);
      const url = new URL(href ?? host.url);
      const address = (url.origin + url.pathname).slice(host.url.length);
      answers.push([address, decodeURIComponent(url.hash.slice(1))]);
    }
    return answers;
  });
}

/** Runs in the browser. The dialog writes its status in the same task as its results. */
function firstResult(dialog, query) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      resolve(dialog.querySelector("li a")?.href);
    });
    observer.observe(dialog.querySelector("[role=status]"), { childList: true });
    dialog.querySelector("input").select();
    document.execCommand("insertText", false, query);
  });
}

/** The same from Pagefind, which is given the same pages, and counts a demo's source less too. */
async function askPagefind(out, queries) {
  const copy = temporaryFolder();
  const site = new Site({}, copy);
  for (const url of indexedPages(out)) {
    let html = fs.readFileSync(path.join(out, fileOf(url)), "utf8");
    if (/^demos\/./.test(url)) html = html.replace("<main", '$& data-pagefind-weight="0.5"');
    // A page's first heading is its top, which has no id in a label.
    site.write(fileOf(url), html.replace(/(<main.*?<h\d)( id="[^"]*")?/s, "$1"));
  }
  const options = ["--site", copy, "--root-selector", "main", "--exclude-selectors", NO_PROSE];
  const { status, stderr } = await run("npx", ["--yes", PAGEFIND, ...options], { cwd: copy });
  assert.equal(status, 0, stderr);
  site.write("blank.html", "<!doctype html><html lang=en><title>Blank</title>");
  const host = await serveStatic(copy, { prefix: "/", csp: null });
  try {
    return await withPage(async (page) => {
      await page.goto(`${host.url}blank.html`);
      const texts = queries.map(({ query }) => query);
      return page.evaluate(bestSubResults, `${host.url}pagefind/pagefind.js`, texts);
    });
  } finally {
    await host.close();
  }
}

/** Runs in the browser. Of the first page's sections, it takes the one whose matches weigh most. */
async function bestSubResults(script, queries) {
  const pagefind = await import(script);
  const weight = (section) =>
    section.weighted_locations.reduce((sum, { balanced_score }) => sum + balanced_score, 0);
  const answers = [];
  for (const query of queries) {
    const first = await (await pagefind.search(query)).results[0]?.data();
    const best = first?.sub_results.toSorted((a, b) => weight(b) - weight(a))[0];
    answers.push([first?.url.slice(1) ?? "", best?.anchor?.id ?? ""]);
  }
  return answers;
}

const isRightPage = ({ places }, [url]) => places.some(([page]) => url.startsWith(page));

const isRightSection = ({ places }, [url, heading]) =>
  places.some(([page, id]) => url.startsWith(page) && (id ? heading.startsWith(id) : !heading));

/** A row of the table for each tool. */
async function score(title, out, queries) {
  checkLabels(out, queries);
  const host = await serveStatic(out);
  const ours = await askPlaydoc(host, queries).finally(host.close);
  const listed = process.env.PLAYDOC_BENCH_MISSES;
  for (const [at, each] of queries.entries()) {
    const isListed = listed === "all" || (listed === "tuning" && !each.isHeldBack);
    if (isListed && !isRightSection(each, ours[at])) console.log(each.query, ours[at].join("#"));
  }
  const kinds = [...new Set(queries.map(({ kind }) => kind))];
  const answers = { playdoc: ours, Pagefind: await askPagefind(out, queries) };
  return Object.entries(answers).map(([tool, given]) => {
    const count = (isCounted, isRight = isRightSection) =>
      queries.filter((each, at) => isCounted(each) && isRight(each, given[at])).length;
    return [
      title,
      tool,
      count(() => true),
      count(({ isHeldBack }) => !isHeldBack),
      count(({ isHeldBack }) => isHeldBack),
      ...kinds.map((kind) => count((each) => each.kind === kind)),
      count(() => true, isRightPage),
    ];
  });
}

export async function search() {
  const rows = await score("The course", await ownSite(), readQueries("course"));
  const folder = process.env.PLAYDOC_BENCH_BOOK;
  if (folder) {
    const out = path.join(temporaryFolder(), "book");
    await new Site({}, path.resolve(folder)).build("--lenient", "--out", out);
    rows.push(...(await score("The Rust book", out, readQueries("rust-book"))));
  }
  const kinds = ["Misspellings", "Phrases", "Headings", "Identifiers"].map((kind) => `${kind} /25`);
  const halves = ["Tuning /52", "Held back /48"];
  printTable("Queries with the right section first", [
    ["Site", "Search", "All /100", ...halves, ...kinds, "Right page /100"],
    ...rows,
  ]);
}

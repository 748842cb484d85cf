// @ts-check
// Compares playdoc with mdBook on each book that the arguments name. scripts/compare-mdbook runs
// this, and docs/content/reference/books.md gives the method.

import { parseArgs } from "node:util";
import { launch } from "../support/browser.js";
import { temporaryFolder } from "../support/site.js";
import { buildBoth } from "./build.js";
import { compare } from "./compare.js";
import { readContent } from "./read.js";

/** @import { Comparison } from "./compare.js" */

/**
 * @param {string} book
 * @param {Comparison} comparison
 */
function report(book, { counts, differences }) {
  /** @param {string | undefined} line */
  const shown = (line) => (line === undefined ? "nothing" : JSON.stringify(line));
  for (const { address, what, mdbook, playdoc } of differences) {
    console.log(`${address}: ${what}\n  mdBook:  ${shown(mdbook)}\n  playdoc: ${shown(playdoc)}`);
  }
  const compared = `${counts.pages} pages, ${counts.ids} ids, ${counts.listings} listings`;
  console.log(`${book}: ${compared}, ${differences.length} differences`);
}

const { values, positionals } = parseArgs({
  options: { preprocessors: { type: "boolean", default: false } },
  allowPositionals: true,
});
const browser = await launch("chromium");
try {
  const tab = await browser.newPage();
  for (const book of positionals) {
    try {
      const builds = buildBoth(book, temporaryFolder(), values.preprocessors);
      const comparison = await compare(builds, (html, url) => tab.evaluate(readContent, html, url));
      report(book, comparison);
      if (comparison.differences.length > 0) process.exitCode = 1;
    } catch (error) {
      console.error(
        `error: cannot compare ${book}: ${error instanceof Error ? error.message : error}`,
      );
      process.exitCode = 1;
    }
  }
} finally {
  await browser.close();
}

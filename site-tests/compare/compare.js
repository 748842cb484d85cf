// @ts-check
// Finds where two builds of a book differ, apart from what docs/content/reference/books.md names.

import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { listFiles } from "../support/site.js";

/** @import { Builds } from "./build.js" */
/** @import { Content } from "./read.js" */

/**
 * @typedef {object} Difference
 * @property {string} address
 * @property {string} what Such as "ids" or "listing 3".
 * @property {string} [mdbook] mdBook's line where the two first differ, unless it has none.
 * @property {string} [playdoc] The same of playdoc.
 */

/**
 * @typedef {object} Comparison
 * @property {{ pages: number, ids: number, listings: number }} counts What mdBook's build has.
 * @property {Difference[]} differences
 */

/** The pages that each tool makes in its own way, or not at all. */
const THEME_PAGES = ["404.html", "print.html", "toc.html"];

/** A hidden file or a backup, which playdoc need not publish unless a chapter links to it. */
const PRIVATE = /(^|\/)\.|(~|\.(bak|orig|rej|swo|swp))$/;

/**
 * Both builds get the same URLs, deep enough in their host that a redirect may climb out of the book.
 * @param {string} address
 */
const urlOf = (address) => pathToFileURL(`/host/of/the/book/${address}`).href;

/**
 * @param {Builds} builds
 * @param {(html: string, url: string) => Promise<Content>} read
 * @returns {Promise<Comparison>}
 */
export async function compare(builds, read) {
  const counts = { pages: 0, ids: 0, listings: 0 };
  /** @type {Difference[]} */
  const differences = [];
  const unmatched = new Set(addresses(builds, builds.playdoc));
  const missing = [];
  const linked = new Set();
  for (const address of addresses(builds, builds.mdbook)) {
    const isRedirect = builds.redirects.includes(address);
    const own = isRedirect && !unmatched.has(address) ? `${address}/index.html` : address;
    if (!unmatched.delete(own)) {
      missing.push(address);
    } else if (isRedirect || address.endsWith(".html")) {
      const mdbook = await read(readText(builds.mdbook, address), urlOf(address));
      const playdoc = await read(readText(builds.playdoc, own), urlOf(own));
      for (const url of mdbook.links) linked.add(url);
      counts.pages += 1;
      counts.ids += mdbook.ids.length;
      counts.listings += mdbook.listings.length;
      differences.push(...compareContent(address, mdbook, playdoc));
    }
  }
  for (const address of missing) {
    if (PRIVATE.test(address) && !linked.has(urlOf(address))) continue;
    differences.push({ address, what: "address", mdbook: address });
  }
  for (const address of unmatched) differences.push({ address, what: "address", playdoc: address });
  return { counts, differences };
}

/**
 * The pages, redirects and copied files in one tool's output, without the files of its theme.
 * @param {Builds} builds
 * @param {string} output
 * @returns {string[]}
 */
function addresses({ source, redirects }, output) {
  /** @param {string} name */
  const isBooks = (name) =>
    name.endsWith(".html") || redirects.includes(name) || fs.existsSync(path.join(source, name));
  const names = /** @type {string[]} */ (listFiles(output));
  return names.filter((name) => isBooks(name) && !THEME_PAGES.includes(name));
}

/**
 * @param {string} folder
 * @param {string} name
 */
function readText(folder, name) {
  return fs.readFileSync(path.join(folder, name), "utf8");
}

/**
 * @param {string} address
 * @param {Content} mdbook
 * @param {Content} playdoc
 * @returns {Generator<Difference>}
 */
function* compareContent(address, mdbook, playdoc) {
  for (const what of /** @type {const} */ (["redirect", "ids", "prose", "classes"])) {
    const lines = firstDifference(mdbook[what], playdoc[what]);
    if (lines) yield { address, what, ...lines };
  }
  const count = Math.max(mdbook.listings.length, playdoc.listings.length);
  for (let index = 0; index < count; index++) {
    const lines = firstDifference(mdbook.listings[index] ?? [], playdoc.listings[index] ?? []);
    if (lines) yield { address, what: `listing ${index + 1}`, ...lines };
  }
}

/**
 * @param {string[]} mdbook
 * @param {string[]} playdoc
 */
function firstDifference(mdbook, playdoc) {
  const longer = mdbook.length > playdoc.length ? mdbook : playdoc;
  const at = longer.findIndex((_, index) => mdbook[index] !== playdoc[index]);
  return at < 0 ? undefined : { mdbook: mdbook[at], playdoc: playdoc[at] };
}

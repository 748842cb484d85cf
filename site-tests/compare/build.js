// @ts-check
// Builds a copy of a book with mdBook and with playdoc. Neither runs a program of the book's, unless
// its preprocessors are asked for.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import * as toml from "smol-toml";
import { BINARY } from "../support/process.js";

/**
 * @typedef {object} Builds
 * @property {string} source The folder of chapters, in the copy.
 * @property {string} mdbook The folder of mdBook's output.
 * @property {string} playdoc The folder of playdoc's output.
 * @property {string[]} redirects The paths that the book's redirects start from.
 */

/** @typedef {Record<string, any>} Table */

const CHECKOUT_MARKS = [".git", ".hg", ".jj"];
const UNCOPIED = [...CHECKOUT_MARKS, "node_modules", ".playdoc"];

/** With these, playdoc would compile the book's code or change its own theme. */
const PLAYDOC_FILES = ["demos", "playdoc.toml"];

/**
 * Builds the book at `book` within the empty folder `scratch`.
 * @param {string} book
 * @param {string} scratch
 * @param {boolean} preprocessors
 * @returns {Builds}
 */
export function buildBoth(book, scratch, preprocessors) {
  const checkout = path.join(scratch, "checkout");
  const copy = copyBook(fs.realpathSync(book), checkout);
  const file = path.join(copy, "book.toml");
  const text = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  const settings = contentSettings(text);
  if (preprocessors) settings.preprocessor = toml.parse(text).preprocessor ?? {};
  const source = path.resolve(copy, settings.book.src ?? "src");
  // mdBook creates missing chapters there.
  if (path.relative(checkout, source).split(path.sep)[0] === "..") {
    throw new Error("its `src` lies outside its checkout");
  }
  // An empty theme keeps mdBook from using the book's own, which may be for an older version.
  settings.output.html.theme = fs.mkdtempSync(path.join(scratch, "theme-"));
  fs.writeFileSync(file, toml.stringify(settings));

  const [mdbook, playdoc] = [path.join(scratch, "mdbook"), path.join(scratch, "playdoc")];
  // playdoc goes first, so that it meets the book without the chapters that mdBook creates.
  runOrThrow(BINARY, ["build", copy, "--out", playdoc, "--preprocessors"]);
  runOrThrow("mdbook", ["build", copy, "--dest-dir", mdbook]);
  const origins = Object.keys(settings.output.html.redirect ?? {});
  const redirects = origins.map((from) => path.posix.join(".", from.split("#")[0]));
  return { source, mdbook, playdoc, redirects };
}

/**
 * Copies the checkout that holds a book, since includes may reach all of it. Symbolic links are
 * copied as files, so that nothing can be written through one. Gives the book's folder in the copy.
 * @param {string} book
 * @param {string} to
 */
function copyBook(book, to) {
  const root = checkoutOf(book) ?? book;
  /** @param {string} file */
  const filter = (file) =>
    fs.existsSync(file) &&
    !UNCOPIED.includes(path.basename(file)) &&
    !PLAYDOC_FILES.includes(path.relative(book, file)) &&
    !fs.existsSync(path.join(file, "CACHEDIR.TAG"));
  fs.cpSync(root, to, { recursive: true, dereference: true, filter });
  fs.mkdirSync(path.join(to, ".git"));
  return path.join(to, path.relative(root, book));
}

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function checkoutOf(folder) {
  if (CHECKOUT_MARKS.some((mark) => fs.existsSync(path.join(folder, mark)))) return folder;
  const parent = path.dirname(folder);
  return parent === folder ? undefined : checkoutOf(parent);
}

/**
 * The settings of a book.toml that bear on addresses and content. The rest are left out: they name
 * programs to run, or style the theme, or are so old that mdBook 0.5 refuses them.
 * @param {string} text
 * @returns {Table}
 */
function contentSettings(text) {
  const { book, build, output } = /** @type {Table} */ (toml.parse(text));
  const html = output?.html ?? {};
  html["smart-punctuation"] ??= html["curly-quotes"];
  const content = ["admonitions", "code", "definition-lists", "redirect", "smart-punctuation"];
  return {
    book: pick(book, ["title", "language", "src"]),
    build: pick(build, ["create-missing", "use-default-preprocessors"]),
    output: { html: pick(html, [...content, "site-url"]) },
  };
}

/**
 * @param {Table | undefined} table
 * @param {string[]} keys
 */
function pick(table, keys) {
  const given = keys.filter((key) => table?.[key] !== undefined);
  return Object.fromEntries(given.map((key) => [key, table?.[key]]));
}

/**
 * @param {string} program
 * @param {string[]} args
 */
function runOrThrow(program, args) {
  const { error, status, stderr } = spawnSync(program, args, { maxBuffer: Infinity });
  if (error) throw error;
  if (status !== 0) throw new Error(`${path.basename(program)} failed:\n${stderr}`);
}

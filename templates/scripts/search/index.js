// Looks terms up in the index that the build wrote, fetching only the files that hold them.
// The format is described in src/render/search/mod.rs.

import { isUnspaced, splitQuery } from "./words.js";

const VERSION = 1;
const WEIGHTS = 16;

/** These two bound what a query can fetch. Terms past the first few narrow it little. */
const MOST_TERMS = 8;
const MOST_SHARDS = 2;

/** The worth of a longer word that merely begins with the term. */
const PREFIX_WORTH = 0.6;

/** A word that matches nothing is tried without its ending, down to this many letters. */
const SHORTEST_STEM = 3;

/**
 * @typedef {object} Manifest
 * @property {number} version
 * @property {number} count
 * @property {number} block
 * @property {string[]} pages
 * @property {[string, string][]} terms
 */

/** @typedef {Map<number, number>} Scores A score for each page's number. */

export class Index {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();
  #root;

  /** @param {URL} root The site's home page. */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {string} name
   * @param {RequestCache} cache
   */
  #file(name, cache = "default") {
    const known = this.#files.get(name);
    if (known) return known;
    const file = fetch(new URL(`assets/search/${name}`, this.#root), { cache }).then((response) => {
      if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
      return response.json();
    });
    this.#files.set(name, file);
    // The site may have been published anew, with other file names, so start afresh.
    file.catch(() => this.#files.clear());
    return file;
  }

  /** @returns {Promise<Manifest>} */
  async manifest() {
    const manifest = await this.#file("index.json", "no-cache");
    if (manifest.version !== VERSION) throw new Error("the index is from another version");
    return manifest;
  }

  /**
   * The pages that hold a term, or a word that begins with it.
   * @param {string} term
   */
  async #lookUp(term) {
    const { terms, count } = await this.manifest();
    const isPrefix = term.length > 1 || isUnspaced(term);
    /** @param {string} word */
    const matches = (word) => (isPrefix ? word.startsWith(term) : word === term);
    const start = Math.max(0, terms.filter(([first]) => first <= term).length - 1);
    const shards = terms.slice(start, start + MOST_SHARDS);
    const needed = shards.filter(([first], at) => at === 0 || matches(first));
    /** @type {[string, number[]][][]} */
    const lists = await Promise.all(needed.map(([, name]) => this.#file(name)));

    /** @type {Scores} */
    const scores = new Map();
    for (const [word, postings] of lists.flat().filter(([word]) => matches(word))) {
      let page = 0;
      for (const posting of postings) {
        page += Math.floor(posting / WEIGHTS);
        const score = (posting % WEIGHTS) * (word === term ? 1 : PREFIX_WORTH);
        scores.set(page, Math.max(score, scores.get(page) ?? 0));
      }
    }
    const rarity = Math.log(1 + count / scores.size);
    for (const [page, score] of scores) scores.set(page, score * rarity);
    return { term, scores };
  }

  /**
   * Tries a word as it is, then by its parts or with a shorter ending.
   * @param {import("./words.js").Word} word
   */
  async #lookUpWord({ term, parts }) {
    let found = await this.#lookUp(term);
    if (found.scores.size === 0 && parts.length > 0) {
      return Promise.all(parts.slice(0, MOST_TERMS / 2).map((part) => this.#lookUp(part)));
    }
    const hasEnding = /^\p{L}+$/u.test(term);
    for (const cut of hasEnding ? [1, 2, 3] : []) {
      const length = term.length - cut;
      if (found.scores.size > 0 || length < Math.max(SHORTEST_STEM, cut + 1)) break;
      found = await this.#lookUp(term.slice(0, length));
    }
    return [found];
  }

  /**
   * The numbers of the pages that hold every word, best first, and the terms that were matched.
   * @param {string} query
   */
  async search(query) {
    const words = splitQuery(query).slice(0, MOST_TERMS);
    const found = (await Promise.all(words.map((word) => this.#lookUpWord(word)))).flat();
    const ranked = [...(found[0]?.scores.keys() ?? [])]
      .filter((page) => found.every(({ scores }) => scores.has(page)))
      .map((page) => ({
        page,
        score: found.reduce((sum, { scores }) => sum + (scores.get(page) ?? 0), 0),
      }))
      .sort((a, b) => b.score - a.score || a.page - b.page);
    return { pages: ranked.map(({ page }) => page), terms: found.map(({ term }) => term) };
  }

  /** @param {number} number */
  async page(number) {
    const { pages, block } = await this.manifest();
    /** @type {[string, string][]} */
    const links = await this.#file(pages[Math.floor(number / block)]);
    const [url, title] = links[number % block];
    return { url: new URL(url, this.#root).href, title };
  }
}

// Reads the index that the build wrote, fetching only the files that hold what is asked for.
// The format is described in src/search/mod.rs and src/search/terms.rs.

const VERSION = 2;
const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const MASK_BITS = 12;
const [DOUBLINGS, IN_HEADING, IN_TITLE, IN_SOURCE] = [7, 8, 16, 32];
const MORE = 32;

/** The most files of a table that one prefix fetches. */
const MOST_FILES = 2;

/**
 * @typedef {object} Manifest
 * @property {number} version
 * @property {number} count
 * @property {number} block
 * @property {Record<string, string>} strings
 * @property {string[]} pages
 * @property {[string, string][]} terms
 * @property {[string, string][]} spellings
 */

/**
 * @typedef {object} Posting Where one page has a term. The last three are masks.
 * @property {number} page
 * @property {number} doublings
 * @property {boolean} isInTitle
 * @property {boolean} isInSource
 * @property {number} sections
 * @property {number} followers
 * @property {number} headings
 */

/**
 * The bit that a term sets among the followers of the word before it.
 * @param {string} term
 */
export function followerBit(term) {
  const [first = 0, second = 0] = [...term].map((letter) => letter.codePointAt(0));
  return 1 << ((31 * first + second) % MASK_BITS);
}

/**
 * @param {string} digits A term's value in its table.
 * @returns {Generator<Posting>}
 */
export function* readPostings(digits) {
  let [at, page] = [0, 0];
  const digit = () => DIGITS.indexOf(digits[at++]);
  const mask = () => (digit() << 6) | digit();
  while (at < digits.length) {
    for (let worth = 1, part = MORE; part >= MORE; worth *= MORE) {
      part = digit();
      page += (part % MORE) * worth;
    }
    const flags = digit();
    yield {
      page,
      doublings: flags & DOUBLINGS,
      isInTitle: (flags & IN_TITLE) !== 0,
      isInSource: (flags & IN_SOURCE) !== 0,
      sections: mask(),
      followers: mask(),
      headings: flags & IN_HEADING ? mask() : 0,
    };
  }
}

export class Index {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();
  #root;

  /** @param {URL} root The home page of the site, or of its edition. */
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
   * The key and value of each row of a table whose key is `key`, or begins with it.
   * @param {"terms" | "spellings"} table
   * @param {string} key
   * @param {boolean} isPrefix
   */
  async rows(table, key, isPrefix) {
    const files = (await this.manifest())[table];
    const start = Math.max(0, files.filter(([first]) => first <= key).length - 1);
    const needed = files
      .slice(start, start + MOST_FILES)
      .filter(([first], at) => at === 0 || (isPrefix && first.startsWith(key)));
    /** @type {string[][]} */
    const lists = await Promise.all(needed.map(([, name]) => this.#file(name)));
    const beginning = isPrefix ? key : `${key} `;
    return lists.flat().flatMap((row) => (row.startsWith(beginning) ? [row.split(" ")] : []));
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

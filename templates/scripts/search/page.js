// Reads a page's text from its elements, section by section, as src/search/text.rs reads its HTML.

import { OPERATOR, tokenize } from "./words.js";

/** What the index skips, and what the theme adds around an author's text. */
const SKIPPED =
  "playdoc-arena,playdoc-plot,svg,math,script,style,template,select,textarea,video,audio,nav,rt,rp," +
  ".pd-cards,.pd-dateline,[data-unsearched]";
const INLINE = /^(span|a|code|em|strong|b|i|u|abbr|mark|wbr|ruby|rb)$/;
const ONLY_OPERATOR = new RegExp(`^${OPERATOR}$`, "u");

/** This parts an operator in a sentence from its neighbours. It is white space that is never shown. */
export const HIDDEN_GAP = "\f";

/** The text of a heading or of what follows it, and the nodes that it came from. */
export class Passage {
  text = "";
  /** @type {{ node: Text, start: number }[]} */
  pieces = [];
  /** @type {[number, number][]} */
  listings = [];
  /** @type {import("./words.js").Token[] | undefined} */
  #tokens;

  /** @param {string} text */
  static of(text) {
    return Object.assign(new Passage(), { text });
  }

  get tokens() {
    return (this.#tokens ??= tokenize(this.text));
  }

  /** @param {number} offset */
  isInListing(offset) {
    return this.listings.some(([start, end]) => start <= offset && offset < end);
  }
}

/** @typedef {{ id: string, heading: Passage, body: Passage, isDescription?: boolean }} Section */

/**
 * A page's sections. The first is its top, which has no id, and the page's own first heading.
 * @param {Document} page
 */
export function readSections(page) {
  /** @type {Section[]} */
  const sections = [{ id: "", heading: new Passage(), body: new Passage() }];
  let passage = sections[0].body;
  /** @param {Node} parent */
  const read = (parent) => {
    for (const node of parent.childNodes) {
      if (node instanceof Text) {
        passage.pieces.push({ node, start: passage.text.length });
        passage.text += node.data;
      }
      if (!(node instanceof Element)) continue;
      const name = node.localName;
      if (node.matches(SKIPPED)) {
        if (name !== "rt" && name !== "rp") passage.text += name === "math" ? " … " : " ";
        continue;
      }
      // A book's chapter may open with a heading of any level.
      const [{ heading, body }, second] = sections;
      const isHeading = /^h[1-6]$/.test(name);
      const isTitle = isHeading && !second && !heading.text && (name === "h1" || !body.text.trim());
      if (isTitle || (isHeading && node.id)) {
        if (!isTitle) sections.push({ id: node.id, heading: new Passage(), body: new Passage() });
        const section = sections[sections.length - 1];
        passage = section.heading;
        read(node);
        passage = section.body;
        continue;
      }
      const isOperator = name === "code" && ONLY_OPERATOR.test(node.textContent ?? "");
      const gap = isOperator ? HIDDEN_GAP : INLINE.test(name) ? "" : " ";
      const start = (passage.text += gap).length;
      read(node);
      if (name === "pre") passage.listings.push([start, passage.text.length]);
      passage.text += gap;
    }
  };
  read(page.querySelector("main > article") ?? page.querySelector("main") ?? page.body);
  return sections;
}

/** @type {Map<string, Promise<{ sections: Section[], trail: string }>>} */
const pages = new Map();

/** Has each page fetched again when it is next needed. */
export function forgetPages() {
  pages.clear();
}

/** @param {{ url: string, title: string }} link */
async function fetchPage({ url, title }) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const sections = readSections(page);
  const [top] = sections;
  if (!top.heading.text.trim()) top.heading = Passage.of(title);
  if (!top.body.text.trim()) {
    const description = page.querySelector("meta[name=description]")?.getAttribute("content");
    top.body = Passage.of(description ?? "");
    top.isDescription = true;
  }
  const parents = [...page.querySelectorAll(".pd-breadcrumbs a")];
  return { sections, trail: parents.map((link) => link.textContent).join(" / ") };
}

/**
 * The sections of a page of the site, and the titles of the pages that hold it.
 * @param {{ url: string, title: string }} link
 */
export function readPage(link) {
  const reading = pages.get(link.url) ?? fetchPage(link);
  pages.set(link.url, reading);
  reading.catch(() => pages.delete(link.url));
  return reading;
}

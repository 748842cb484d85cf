// Makes the items of the list of results, from the pages themselves.

import { element } from "./element.js";
import { addressOf } from "./landing.js";
import { chooseMatches, stretches } from "./matches.js";
import { HIDDEN_GAP, Passage, readPage } from "./page.js";
import { IN_SOURCE } from "./rank.js";
import { rankSections } from "./sections.js";

/** An excerpt's length, and how much of it comes before the first match, in characters. */
const LENGTH = 170;
const LEAD = 45;

/** Each formula reads as an ellipsis, and several in a row need only one. */
const FORMULAS = /…(?:[\s.,;]*…)+\s*/g;

/** The sections that are linked below a page's best one, and the share of its score that they need. */
const MORE_SECTIONS = 2;
const LEAST_SHARE = 0.4;

/** @typedef {import("./query.js").Word} Word */

/**
 * A passage with its matches in `<mark>` elements.
 * @param {Passage} passage
 * @param {Word[]} words
 * @param {boolean} [isExcerpt] Whether to keep only the text around the best match.
 */
function marked(passage, words, isExcerpt) {
  const { text } = passage;
  const { marks, first } = chooseMatches(passage, words);
  const [from, to] = isExcerpt ? excerptAround(text, first?.start ?? 0) : [0, text.length];
  /** @type {(start: number, end: number) => string} */
  const shown = (start, end) =>
    text.slice(start, end).replaceAll(HIDDEN_GAP, "").replace(FORMULAS, "… ").replace(/\s+/g, " ");
  const fragment = new DocumentFragment();
  let done = from;
  for (const { start, end } of stretches(text, marks)) {
    if (end <= from || start >= to) continue;
    const [opening, closing] = [Math.max(start, from), Math.min(end, to)];
    fragment.append(shown(done, opening), element("mark", {}, shown(opening, closing)));
    done = closing;
  }
  fragment.append(shown(done, to));
  if (text.slice(0, from).trim()) fragment.prepend("…");
  if (text.slice(to).trim()) fragment.append("…");
  return fragment;
}

/**
 * The start and the end of an excerpt. Neither cuts a short word or a surrogate pair in half.
 * @param {string} text
 * @param {number} offset
 */
function excerptAround(text, offset) {
  let from = Math.max(0, offset - LEAD);
  const lead = from > 0 ? /^(\S{0,20}\s+|[\uDC00-\uDFFF])?/ : /^\s*/;
  from += lead.exec(text.slice(from, offset || undefined))?.[0].length ?? 0;
  // A listing's indents take no room in an excerpt, so they do not count.
  let excerpt = new RegExp(`^(\\s+|\\S){0,${LENGTH}}`, "u").exec(text.slice(from))?.[0] ?? "";
  if (text.slice(from + excerpt.length).trim()) excerpt = excerpt.replace(/\s\S{0,20}$/, "");
  return [from, from + excerpt.trimEnd().length];
}

/**
 * @param {{ url: string, title: string }} link
 * @param {Word[]} words
 */
async function result(link, words) {
  // If the page cannot be read, its title still leads to it.
  const alone = { id: "", heading: Passage.of(link.title), body: new Passage() };
  const { sections, trail } = await readPage(link).catch(() => ({ sections: [alone], trail: "" }));
  const [best = { section: sections[0], score: 0 }, ...others] = rankSections(sections, words);
  const { id, heading, body } = best.section;

  const title = element("strong", {}, marked(sections[0].heading, words));
  if (id) title.append(element("span", {}, " › ", marked(heading, words)));
  const first = element("a", { href: addressOf(link.url, id, words) }, title);
  if (trail) first.prepend(element("small", {}, trail));
  first.append(element("p", {}, marked(body, words, true)));
  const more = others
    .filter(({ section, score }) => section.id && score >= LEAST_SHARE * best.score)
    .slice(0, MORE_SECTIONS)
    .map(({ section }) => {
      const href = addressOf(link.url, section.id, words);
      return element("a", { href }, marked(section.heading, words));
    });
  return { item: element("li", {}, first, ...more), score: best.score };
}

/**
 * An item for each of some pages, in the order of their best sections.
 * @param {import("./index.js").Index} index
 * @param {import("./rank.js").Candidate[]} pages
 * @param {Word[]} words
 */
export async function resultsFor(index, pages, words) {
  const results = await Promise.all(
    pages.map(async ({ page, isSource }) => {
      const { item, score } = await result(await index.page(page), words);
      return { item, score: isSource ? IN_SOURCE * score : score };
    }),
  );
  return results.sort((a, b) => b.score - a.score).map(({ item }) => item);
}

// Takes the reader from a result to its match, and marks it.

import { element } from "./element.js";
import { chooseMatches, stretches } from "./matches.js";
import { readSections } from "./page.js";
import { MOST_WORDS, wordOf } from "./query.js";

/** The parameter that holds the words to mark. mdBook's links use the same one. */
const PARAMETER = "highlight";
const MARK = "pd-match";

/** A demo's script rewrites the text of these in place, so it must stay in one piece. */
const LIVE = "[data-value],[data-param],[data-literal]";

/** A match further down the window than this share of it is brought to the middle. */
const LOWEST = 0.7;

/** A match that a demo would cover is put this far down the window. */
const BELOW_DEMO = 0.8;

/**
 * The address of a section, with the words to mark in it.
 * @param {string} url
 * @param {string} id
 * @param {import("./query.js").Word[]} words
 */
export function addressOf(url, id, words) {
  const query = new URLSearchParams({ [PARAMETER]: words.map(({ term }) => term).join(" ") });
  return `${url}?${query}${id && `#${encodeURIComponent(id)}`}`;
}

/**
 * An address without its words, and those words.
 * @param {string} address
 */
function takeWords(address) {
  const url = new URL(address);
  const terms =
    url.searchParams.get(PARAMETER)?.toLowerCase().match(/\S+/g)?.slice(0, MOST_WORDS) ?? [];
  url.searchParams.delete(PARAMETER);
  return { url, words: terms.map((term, at) => wordOf(term, at === terms.length - 1)) };
}

function unmark() {
  for (const mark of document.querySelectorAll(`.${MARK}`)) {
    const parent = mark.parentNode;
    mark.replaceWith(...mark.childNodes);
    parent?.normalize();
  }
}

/**
 * Marks the words in a passage of this page, and gives the mark at which to begin.
 * @param {import("./page.js").Passage} passage
 * @param {import("./query.js").Word[]} words
 */
function mark(passage, words) {
  const { marks, first, isWhole } = chooseMatches(passage, words);
  /** @type {HTMLElement | undefined} */
  let target;
  // The last is marked first, so that splitting a node moves no offset that is still needed.
  for (const stretch of stretches(passage.text, marks).reverse()) {
    for (const { node, start } of passage.pieces) {
      const [from, to] = [
        Math.max(0, stretch.start - start),
        Math.min(node.length, stretch.end - start),
      ];
      if (from >= to || !node.data.slice(from, to).trim()) continue;
      if (node.parentElement?.closest(LIVE)) continue;
      const range = new Range();
      range.setStart(node, from);
      range.setEnd(node, to);
      const made = element("mark", { className: MARK });
      range.surroundContents(made);
      if (first && start + from <= first.start && first.start < start + to) target = made;
    }
  }
  return { target, isWhole };
}

/**
 * Opens whatever hides an element: closed details, a tab that is not chosen, a listing's hidden lines.
 * @param {HTMLElement} target
 */
function reveal(target) {
  for (let outer = target.parentElement; outer; outer = outer.parentElement) {
    if (outer instanceof HTMLDetailsElement)
      outer.open ||= !outer.querySelector("summary")?.contains(target);
    // A browser's own search sends this event too.
    if (outer.getAttribute("hidden") === "until-found") {
      outer.dispatchEvent(new Event("beforematch", { bubbles: true }));
      outer.removeAttribute("hidden");
    }
  }
  const listing = target.closest(".boring")?.closest(".listing");
  listing?.querySelector("[aria-pressed=false]")?.dispatchEvent(new Event("click"));
}

/**
 * Marks the words in the section that the page's address names, and brings the best match into view.
 * @param {import("./query.js").Word[]} words
 */
function show(words) {
  unmark();
  const sections = readSections(document);
  const named = sections.find(({ id }) => id === document.querySelector(":target")?.id);
  const section = named ?? sections[0];
  const [above, within] = [mark(section.heading, words), mark(section.body, words)];
  const target = above.isWhole ? above.target : (within.target ?? above.target);
  if (named?.id) document.getElementById(named.id)?.scrollIntoView({ behavior: "instant" });
  else scrollTo({ top: 0, behavior: "instant" });
  if (!target) return;
  reveal(target);
  const isLow = target.getBoundingClientRect().bottom > LOWEST * innerHeight;
  // Even a match that is high enough may be off the side of a wide listing.
  target.scrollIntoView({ block: isLow ? "center" : "nearest", behavior: "instant" });
  // A sticky demo may lie over the upper part of the window.
  const { x, y, height } = target.getBoundingClientRect();
  if (document.elementFromPoint(x + 1, y + height / 2)?.closest("playdoc-arena")) {
    scrollBy({ top: y - BELOW_DEMO * innerHeight, behavior: "instant" });
  }
  // A screen reader reads on from here, and Tab goes on from here.
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  addEventListener("keydown", unmarkOnEscape);
}

/** @param {KeyboardEvent} event */
function unmarkOnEscape({ key, defaultPrevented }) {
  if (key === "Escape" && !defaultPrevented) unmark();
}

/** Shows the match that led to this page, and leaves an address that is fit to share. */
export function landFromAddress() {
  const { url, words } = takeWords(location.href);
  history.replaceState(history.state, "", url);
  show(words);
}

/**
 * Shows a result without loading the page again, if it is in this one, so that its demos keep their runs.
 * @param {string} address
 * @returns {boolean} Whether it was.
 */
export function landHere(address) {
  const { url, words } = takeWords(address);
  if (url.pathname !== location.pathname.replace(/\/index\.html$/, "/")) return false;
  if (url.hash !== location.hash) location.hash = url.hash;
  show(words);
  return true;
}

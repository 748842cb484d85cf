// Makes tabs of each set of listings. It runs before the first set is parsed and follows the parser,
// so a set is never painted in any other state than the reader's choice.

import { choices, remember } from "./choices.js";

/** @typedef {{ label: string, tab: HTMLElement, panel: HTMLElement }} Tab */

/** @type {Map<Element, Tab[]>} */
const sets = new Map();
let count = 0;

/**
 * Shows the tab whose label the reader chose last, or else the first.
 * @param {Tab[]} tabs
 */
function show(tabs) {
  const label = choices.find((choice) => tabs.some((it) => it.label === choice));
  const shown = tabs.find((it) => it.label === label) ?? tabs[0];
  for (const { tab, panel } of tabs) {
    const isShown = tab === shown?.tab;
    tab.setAttribute("aria-selected", String(isShown));
    tab.tabIndex = isShown ? 0 : -1;
    // The browser's own search still finds text that is hidden in this way.
    if (isShown) panel.removeAttribute("hidden");
    else panel.setAttribute("hidden", "until-found");
  }
}

/**
 * Chooses a label in every set. The sets above may change height, so the page is scrolled to keep
 * this tab where the reader is looking.
 * @param {Tab} chosen
 */
function choose({ label, tab }) {
  const { top } = tab.getBoundingClientRect();
  remember(label);
  sets.forEach(show);
  scrollBy({ top: tab.getBoundingClientRect().top - top, behavior: "instant" });
}

/**
 * @param {KeyboardEvent} event
 * @param {Tab[]} tabs
 * @param {number} index
 */
function move(event, tabs, index) {
  const step = getComputedStyle(/** @type {Element} */ (event.target)).direction === "rtl" ? -1 : 1;
  const to = { ArrowLeft: index - step, ArrowRight: index + step, Home: 0, End: -1 }[event.key];
  const next = to === undefined ? null : tabs.at(to % tabs.length);
  if (!next || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  choose(next);
  next.tab.focus({ preventScroll: true });
}

/**
 * Gives a panel its tab, in the list at the top of its set.
 * @param {HTMLElement} panel
 * @param {Element} set
 */
function add(panel, set) {
  const tabs = sets.get(set) ?? [];
  if (tabs.length === 0) {
    sets.set(set, tabs);
    set.prepend(document.createElement("div"));
    set.firstElementChild?.setAttribute("role", "tablist");
  }
  const label = panel.firstElementChild?.textContent ?? "";
  const tab = Object.assign(document.createElement("button"), { type: "button" });
  const [entry, index] = [{ label, tab, panel }, tabs.length];
  [tab.textContent, tab.id, panel.id] = [label, `pd-tab-${++count}`, `pd-panel-${count}`];
  tab.setAttribute("role", "tab");
  tab.setAttribute("aria-controls", panel.id);
  panel.setAttribute("role", "tabpanel");
  panel.setAttribute("aria-labelledby", tab.id);
  tab.addEventListener("click", () => choose(entry));
  tab.addEventListener("keydown", (event) => move(event, tabs, index));
  panel.addEventListener("beforematch", () => choose(entry));
  set.firstElementChild?.append(tab);
  tabs.push(entry);
  show(tabs);
}

function addParsed() {
  // A label is whole once its listing has begun.
  for (const { parentElement: panel } of document.querySelectorAll(".pd-tab-label + *")) {
    if (panel?.parentElement && !panel.id) add(panel, panel.parentElement);
  }
}

const parser = new MutationObserver(addParsed);
parser.observe(document.body, { childList: true, subtree: true });
addEventListener("DOMContentLoaded", () => {
  addParsed();
  parser.disconnect();
});

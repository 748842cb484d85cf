// The search dialog. This script is fetched when the reader first opens it, or follows a result.

import { element } from "./scripts/search/element.js";
import { Index } from "./scripts/search/index.js";
import { answer } from "./scripts/search/interpret.js";
import { landFromAddress, landHere } from "./scripts/search/landing.js";
import { forgetPages } from "./scripts/search/page.js";
import { resultsFor } from "./scripts/search/results.js";

/** Pages shown at a time. Each is fetched, to rank its sections and to cut its excerpt. */
const BATCH = 6;

/** The pause in typing, in milliseconds, after which the query runs. */
const PAUSE = 120;

/** No trimmed query equals this, so the next one runs even if it has not changed. */
const NO_QUERY = "\n";

/** @typedef {import("./scripts/search/interpret.js").Answer} Answer */

/** @type {Answer} */
const NO_ANSWER = { words: [], pages: [], absent: [], isPartial: false };

/**
 * A string with a value in place of its `{name}`.
 * @param {string | undefined} string
 * @param {string | number} value
 */
function fill(string, value) {
  return (string ?? "").replace(/\{(count|query|word)\}/g, () => String(value));
}

class SearchDialog {
  /** The query whose results are shown or on their way. */
  query = "";
  /** Counts queries, so that the late results of an earlier one are dropped. */
  round = 0;
  found = NO_ANSWER;
  pending = Promise.resolve();
  timer = 0;

  /** @param {HTMLElement} button Its data attributes hold the strings and the site's root. */
  constructor(button) {
    const label = button.ariaLabel ?? "";
    this.strings = button.dataset;
    this.root = new URL(this.strings.root ?? "", location.href);
    this.index = new Index(this.root);
    this.input = element("input", {
      type: "search",
      placeholder: label,
      ariaLabel: label,
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: false,
      dir: "auto",
      enterKeyHint: "go",
    });
    // A phone would otherwise turn an identifier into a word of its own dictionary.
    this.input.setAttribute("autocorrect", "off");
    this.status = element("p", { role: "status" }, this.strings.help ?? "");
    this.list = element("ol", {});
    this.more = element("button", { type: "button", hidden: true }, this.strings.more ?? "");
    const close = element("button", { type: "button" }, this.strings.close ?? "");
    const form = element("form", { role: "search" }, this.input, close);
    this.results = element("div", {}, this.status, this.list, this.more);
    this.dialog = element("dialog", { id: "pd-search", ariaLabel: label }, form, this.results);
    document.body.append(this.dialog);

    close.onclick = () => this.dialog.close();
    this.more.onclick = () => this.showMore();
    this.input.oninput = () => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.run(), PAUSE);
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      this.followFirst();
    };
    // The preview sends this after a build, which may have changed any page but this one.
    addEventListener("playdoc-rebuilt", () => this.refresh());
    this.dialog.onkeydown = (event) => this.steer(event);
    this.dialog.onclick = (event) => this.press(event);
  }

  /**
   * A press outside closes the dialog, and so does one on a result, unless it opens another tab.
   * @param {MouseEvent} event
   */
  press(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || !(event.target instanceof Element))
      return;
    const link = event.target.closest("a");
    if (link || event.target === this.dialog) this.dialog.close();
    if (link && landHere(link.href)) event.preventDefault();
  }

  /** @param {string} typed What the reader typed while this script was loading. */
  open(typed) {
    if (!this.dialog.open) this.dialog.showModal();
    this.input.focus();
    if (typed) this.input.value = typed;
    else this.input.select();
    // Fetched while the reader types. A failure is told when a query needs it.
    this.index.manifest().catch(() => {});
    this.run();
  }

  /** Drops all that was fetched, so that the query is answered from the site as it is now. */
  refresh() {
    this.index = new Index(this.root);
    forgetPages();
    this.query = NO_QUERY;
    if (this.dialog.open) this.run();
    else this.list.replaceChildren();
  }

  /** Shows the results for what is in the box. Settles when they are complete. */
  run() {
    const query = this.input.value.trim();
    if (query !== this.query) {
      this.query = query;
      const round = ++this.round;
      this.list.ariaBusy = "true";
      this.pending = this.guard(this.search(query, round)).then(() => {
        if (round === this.round) this.list.ariaBusy = null;
      });
    }
    return this.pending;
  }

  /**
   * @param {string} query
   * @param {number} round
   */
  async search(query, round) {
    const found = await answer(this.index, query);
    if (round !== this.round) return;
    const [items, notes] = await Promise.all([this.batch(found, 0), this.notes(found)]);
    if (round !== this.round) return;
    this.found = found;
    const { help, count, none } = this.strings;
    const summary =
      items.length > 0 ? fill(count, found.pages.length) : fill(query ? none : help, query);
    this.status.replaceChildren(...notes.flatMap((note) => [element("b", {}, note), " "]), summary);
    this.list.replaceChildren();
    this.results.scrollTop = 0;
    this.append(items);
  }

  /**
   * Sentences that say how the results differ from what was asked for.
   * @param {Answer} found
   */
  async notes({ pages, corrected, absent, isPartial }) {
    if (pages.length === 0) return [];
    const { strings } = await this.index.manifest();
    return [
      ...(corrected ? [fill(strings.search_corrected, corrected)] : []),
      ...absent.map((word) => fill(strings.search_absent, word)),
      ...(isPartial ? [strings.search_partial] : []),
    ];
  }

  /**
   * @param {Answer} found
   * @param {number} start
   */
  batch({ pages, words }, start) {
    return resultsFor(this.index, pages.slice(start, start + BATCH), words);
  }

  /** @param {HTMLElement[]} items */
  append(items) {
    this.list.append(...items);
    this.more.hidden = this.list.children.length >= this.found.pages.length;
  }

  showMore() {
    const [found, shown] = [this.found, this.list.children.length];
    const showing = this.batch(found, shown).then((items) => {
      if (found !== this.found || shown !== this.list.children.length) return;
      this.append(items);
      items[0]?.querySelector("a")?.focus();
    });
    this.guard(showing);
  }

  /** @param {Promise<void>} work */
  guard(work) {
    const round = this.round;
    return work.catch(() => {
      if (round !== this.round) return;
      // So that Enter tries the same query again.
      this.query = NO_QUERY;
      this.found = NO_ANSWER;
      this.list.replaceChildren();
      this.more.hidden = true;
      this.status.textContent = this.strings.failed ?? "";
    });
  }

  async followFirst() {
    const running = this.run();
    const round = this.round;
    await running;
    if (round === this.round && this.dialog.open) this.list.querySelector("a")?.click();
  }

  /**
   * Up and Down move between the box and the results; typing goes back to the box.
   * @param {KeyboardEvent} event
   */
  steer(event) {
    // An input method uses the same keys to choose among its candidates.
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      const stops = [this.input, ...this.list.querySelectorAll("a")];
      const all = this.more.hidden ? stops : [...stops, this.more];
      const at = all.findIndex((stop) => stop === document.activeElement);
      all.at((at + step) % all.length)?.focus();
      event.preventDefault();
    } else if (event.key === "Escape") {
      // A search box would take the first Escape to clear itself.
      this.dialog.close();
      event.preventDefault();
    } else if (/^(\S|Backspace)$/u.test(event.key)) {
      this.input.focus();
    }
  }
}

/** @type {SearchDialog | undefined} */
let dialog;

/**
 * @param {HTMLElement} button
 * @param {string} typed
 */
export function openSearch(button, typed) {
  dialog ??= new SearchDialog(button);
  dialog.open(typed);
}

/** Shows the match that led to this page. */
export const land = landFromAddress;

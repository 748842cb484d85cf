// Keeps the reader's progress in this browser, and ticks the lessons that are done. Every page of
// the site loads this, so what only some need is in goals.js and summary.js, which use its exports.

/**
 * Under a lesson's id is `true` if it is done, and `false` if the reader has said that it is not.
 * Under a page's id and `#` is a list of its goals that are met. Storage may hold anything else.
 * @typedef {Record<string, any>} ProgressRecord
 */

const { root, whole, page, links, done } = /** @type {any} */ (document.currentScript).dataset;

/** The address of the site's root. A page's id is the rest of its address. */
const site = new URL(root, document.URL);

/** The number is the version of the record's format. The editions of a whole site share a record. */
const key = `playdoc.progress.1:${new URL(whole ?? root, document.URL).pathname}`;

/** @type {HTMLInputElement | null} */
const box = document.querySelector("#pd-done");

/** @type {ProgressRecord} */
let record = {};

/** These are called with the record whenever it may have changed. */
export const views = /** @type {((record: ProgressRecord) => void)[]} */ ([]);

/**
 * Reads the record afresh, since another tab may have changed it, and shows it.
 * @param {(record: ProgressRecord) => ProgressRecord} [change] Gives a record to store in its place.
 */
export function update(change) {
  try {
    record = { ...JSON.parse(localStorage[key] ?? "{}") };
  } catch {
    // Storage is blocked or damaged, so what this page has seen is all that there is.
  }
  try {
    if (change) {
      record = change(record);
      localStorage[key] = JSON.stringify(record);
    }
  } catch {
    // Storage is blocked or full, so the progress lasts for this page alone.
  }
  for (const link of document.querySelectorAll(links)) {
    link.dataset.done = record[link.href.replace(site, "")] === true ? done : "";
  }
  if (box) box.checked = record[page] === true;
  for (const view of views) view(record);
}

if (box) {
  box.addEventListener("click", () => update((record) => ({ ...record, [page]: box.checked })));
  // To go on from the end of a lesson finishes it, unless the reader has said otherwise.
  document.querySelector("a[rel=next]")?.addEventListener("click", () => {
    if (!document.querySelector("[data-goal=open]"))
      update((record) => ({ [page]: true, ...record }));
  });
}
addEventListener("storage", () => update());
// A page that comes back from the browser's history has missed the other tabs' events. The browser
// restores the box's old tick just after this event, so the script has to come later.
addEventListener("pageshow", () => setTimeout(update));
update();

// Shows the compiler's progress in the stand-in of each demo that has yet to compile. It lies in a shadow
// root, so the page stays as it was served.

import { keepPlace } from "./place.js";

/** The pause, in milliseconds, between two questions to the server. */
const INTERVAL = 300;

const styles = new CSSStyleSheet();
styles.replaceSync(await (await fetch(new URL("pending.css", import.meta.url))).text());

const MARKUP = `<div>
  <p role="status"><b></b></p>
  <progress aria-label="Compiling"></progress>
  <samp></samp>
  <button>Reload to show it</button>
</div>`;

/** What a stand-in says after its demo's name. */
const WORDS = {
  compiling: "is compiling",
  failed: "waits for the errors to be mended",
  ready: "is ready",
};

/**
 * @param {Element} standIn
 * @param {string} selector
 */
function part(standIn, selector) {
  return /** @type {HTMLElement} */ (standIn.shadowRoot?.querySelector(selector));
}

/**
 * @param {Element} standIn
 * @param {keyof typeof WORDS} state
 */
function setState(standIn, state) {
  part(standIn, "div").className = state;
  part(standIn, "b").textContent = `${standIn.getAttribute("data-demo")} ${WORDS[state]}`;
}

/** @param {Element[]} standIns */
export function showProgress(standIns) {
  for (const standIn of standIns) {
    const root = standIn.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.innerHTML = MARKUP;
    part(standIn, "button").onclick = reloadInPlace;
    setState(standIn, "compiling");
  }
  async function ask() {
    const waiting = standIns.filter((standIn) => part(standIn, ".compiling"));
    if (waiting.length > 0 && !document.hidden) {
      const answer = fetch("/.playdoc/progress").then((response) => response.text());
      // The panel tells of a server that has stopped.
      const step = await answer.catch(() => "");
      for (const standIn of waiting) part(standIn, "samp").textContent = step;
    }
    setTimeout(ask, INTERVAL);
  }
  ask();
}

/**
 * @param {Element[]} standIns
 * @param {boolean} hasErrors whether the last build failed
 */
export function showFailure(standIns, hasErrors) {
  for (const standIn of standIns) {
    if (!part(standIn, ".ready")) setState(standIn, hasErrors ? "failed" : "compiling");
  }
}

/**
 * Leaves it to the author to reload for the demos that have arrived.
 * @param {Element[]} standIns
 * @param {Document} fresh the page as the server has it now
 */
export function offerArrived(standIns, fresh) {
  for (const standIn of standIns) {
    if (fresh.getElementById(standIn.id)?.localName !== standIn.localName)
      setState(standIn, "ready");
  }
}

export function reloadInPlace() {
  keepPlace();
  location.reload();
}

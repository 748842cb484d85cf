// Opens the search dialog, or marks the match that it led to. Its script and styles are fetched only then.

/** @typedef {{ openSearch(button: HTMLElement, typed: string): void, land(): void }} SearchScript */

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @returns {Promise<T>}
 */
function load(element) {
  return new Promise((resolve, reject) => {
    element.onload = () => resolve(element);
    element.onerror = reject;
    // First in the head, so that the author's styles win.
    document.head.prepend(element);
  });
}

/** @param {DOMStringMap} urls */
async function loadSearch({ script, style }) {
  const [element] = await Promise.all([
    load(Object.assign(document.createElement("script"), { src: script })),
    load(Object.assign(document.createElement("link"), { rel: "stylesheet", href: style })),
  ]);
  return /** @type {SearchScript} */ (Reflect.get(element, "exports"));
}

export function bindSearchButton() {
  const button = document.getElementById("pd-search-button");
  if (!button) return;
  /** @type {SearchScript | undefined} */
  let search;
  /**
   * What the reader types while the script is on its way; null at other times.
   * @type {string | null}
   */
  let typed = null;

  const open = async () => {
    if (typed !== null) return;
    typed = "";
    try {
      search ??= await loadSearch(button.dataset);
      search.openSearch(button, typed);
    } catch {
      alert(button.dataset.failed);
    } finally {
      typed = null;
    }
  };
  button.addEventListener("click", open);
  if (/[?&]highlight=/.test(location.search)) {
    loadSearch(button.dataset).then((loaded) => (search = loaded).land());
  }
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !(event.target instanceof Element)) return;
    const isChord = event.ctrlKey || event.metaKey;
    const ownsKeys = event.target.closest("input,textarea,select,[contenteditable],playdoc-arena");
    if (typed !== null && !isChord && event.key.length === 1) typed += event.key;
    else if (isChord ? event.key === "k" : event.key === "/" && !ownsKeys) open();
    else return;
    event.preventDefault();
  });
}

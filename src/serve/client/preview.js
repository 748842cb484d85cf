// Runs on every previewed page: shows a failed build's errors, and keeps the page up to date.
// It is a classic script at the end of the body, so it sees the page before other scripts change it.

(() => {
  const SELF = 'script[src="/.playdoc/preview.js"]';
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const overlay = document.createElement("playdoc-errors");
  let version = { ...script.dataset };
  script.remove();

  /** The page as it was served, in a document where nothing runs or loads. */
  let served = document.implementation
    .createHTMLDocument()
    .importNode(document.documentElement, true);
  /** @type {WeakMap<Node, Node>} For each node of `served`, the node on screen. */
  const onScreen = new WeakMap();
  const [copies, originals] = [served, document.documentElement].map((root) =>
    document.createTreeWalker(root),
  );
  do onScreen.set(copies.currentNode, originals.currentNode);
  while (copies.nextNode() && originals.nextNode());

  /**
   * @param {string} tag
   * @param {object} properties
   * @param {Node[]} children
   */
  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  const list = element("div", {});
  const title = element("h2", {});
  const close = element("button", { textContent: "Hide", onclick: () => overlay.remove() });
  const panel = element(
    "section",
    { role: "alert", tabIndex: 0 },
    element("header", {}, title, close),
    list,
  );
  overlay
    .attachShadow({ mode: "open" })
    .append(element("link", { rel: "stylesheet", href: "/.playdoc/preview.css" }), panel);

  /** @param {string[]} errors */
  function show(errors) {
    if (errors.length === 0) return overlay.remove();
    title.textContent = `The build failed with ${errors.length} ${errors.length === 1 ? "error" : "errors"}`;
    list.replaceChildren(...errors.map((textContent) => element("pre", { textContent })));
    if (!overlay.isConnected) document.documentElement.append(overlay);
  }

  /** Fetches this page again. A new version of a demo is swapped in; any other change reloads. */
  async function refresh() {
    const response = await fetch(location.pathname);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const freshScript = /** @type {HTMLElement | null} */ (fresh.querySelector(SELF));
    if (!freshScript) return;
    const { page, files } = freshScript.dataset;
    if (page === version.page && files === version.files) return;
    // The parser had not yet reached these when `served` was copied.
    while (freshScript.nextSibling) freshScript.nextSibling.remove();
    freshScript.remove();
    const { patch } = await import("./patch.js");
    if (
      files === version.files &&
      (await patch(served, fresh.documentElement, onScreen).catch(() => false))
    ) {
      served = fresh.documentElement;
      version = { page, files };
    } else {
      // A reload, unlike a navigation, keeps the scroll position.
      location.reload();
    }
  }

  /** @type {EventSource | undefined} */
  let events;
  let refreshing = Promise.resolve();

  /** Hidden tabs hang up, because a browser allows only six connections to one server. */
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.playdoc/events");
    events.onmessage = (message) => {
      show(JSON.parse(message.data).errors);
      // A refresh fails when the server has stopped; its next message starts another.
      refreshing = refreshing.then(refresh).catch(() => {});
    };
  }

  document.addEventListener("visibilitychange", listen);
  listen();
})();

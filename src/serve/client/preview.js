// Runs on every previewed page: keeps it up to date, and has the panel show how the build went.
// It is the page's first deferred script, so nothing in the page can swallow it, and it sees the
// whole page before the theme's scripts change it. As a module, it would void a page's import map.

(() => {
  const SELF = 'script[src="/.playdoc/preview.js"]';
  const PENDING = "playdoc-pending";
  const IN_USE = "playdoc-arena:is([data-state=running], [data-state=paused])";
  /** The pause, in milliseconds, between tries to reach a server that has stopped. */
  const RETRY = 500;
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  let version = { ...script.dataset };
  script.remove();
  // A demo's frame is swapped by the page around it, and this script's requests would be recorded as the demo's.
  if (window.frameElement && "playdocAdopt" in window.frameElement) return;
  // Framed demos tell an author of mistakes that a reader is spared.
  Object.assign(window, { playdocPreview: true });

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

  /** A demo's frame has no panel, since the page around it has one. */
  const panel = window.frameElement ? undefined : import("./panel.js");

  const standIns = [...document.querySelectorAll(PENDING)];
  const pending = standIns.length > 0 ? import("./pending.js") : undefined;
  pending?.then(({ showProgress }) => showProgress(standIns));
  // Only a page that has had stand-ins leaves this, as it reloads for their demos.
  if (history.state?.playdocPlace) import("./place.js").then(({ restorePlace }) => restorePlace());

  /** Whether the server has been started again, and has yet to compile this page's demos. */
  let isRestarted = false;

  /**
   * Fetches this page again. A new version of a demo is swapped in; any other change reloads.
   * @param {number} edits how many saves the server has seen
   */
  async function refresh(edits) {
    const response = await fetch(location.href);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const freshScript = /** @type {HTMLElement | null} */ (fresh.querySelector(SELF));
    if (!freshScript) return;
    const next = { ...freshScript.dataset };
    // The demos that are here already play on until the server has caught up.
    isRestarted &&= Boolean(next.pending) && edits === 0 && !pending;
    if (isRestarted) return;
    const isArrival = version.pending === String(edits);
    if (next.page === version.page && next.files === version.files) {
      version = next;
      return;
    }
    freshScript.remove();
    const { patch } = await import("./patch.js");
    if (
      next.files === version.files &&
      (await patch(served, fresh.documentElement, onScreen, isArrival).catch(() => false))
    ) {
      served = fresh.documentElement;
      version = next;
    } else if (isArrival && document.querySelector(IN_USE)) {
      // The author did nothing that calls for a reload, so it must not cost them their run.
      (await pending)?.offerArrived(standIns, fresh);
    } else if (pending) {
      (await pending).reloadInPlace();
    } else {
      // A reload, unlike a navigation, keeps the scroll position.
      location.reload();
    }
  }

  /** @type {EventSource | undefined} */
  let events;
  let refreshing = Promise.resolve();
  let retry = 0;
  /** How many tries to reach the server have failed in a row. */
  let failures = 0;

  /**
   * The arenas that the server compiles first after an edit. An embed of one stage counts only while
   * it is in view, since an article may show them all.
   * @type {Set<HTMLElement>}
   */
  const inView = new Set(document.querySelectorAll(`playdoc-arena:not([data-stage]), ${PENDING}`));

  /** Hidden tabs hang up, because a browser allows only six connections to one server. */
  function listen() {
    events?.close();
    clearTimeout(retry);
    if (document.hidden) return;
    const address = new URL("/.playdoc/events", location.href);
    for (const { dataset } of inView) {
      address.searchParams.append("shows", [dataset.demo, dataset.stage].filter(Boolean).join("@"));
    }
    events = new EventSource(address);
    events.onmessage = (message) => {
      const status = JSON.parse(message.data);
      isRestarted ||= failures > 0;
      failures = 0;
      panel?.then(({ showStatus }) => showStatus(status));
      pending?.then(({ showFailure }) => showFailure(standIns, status.errors.count > 0));
      // The search dialog listens for this, since it holds what other pages said.
      dispatchEvent(new Event("playdoc-rebuilt"));
      // A refresh fails when the server has stopped; its next message starts another.
      refreshing = refreshing.then(() => refresh(status.edits)).catch(() => {});
    };
    events.onerror = () => {
      // Browsers differ in whether they try again by themselves, and in how soon.
      events?.close();
      retry = window.setTimeout(listen, RETRY);
      // One failure is no sign, because leaving the page also breaks the connection.
      if (++failures === 2) panel?.then(({ showStopped }) => showStopped());
    };
  }

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      inView[isIntersecting ? "add" : "delete"](/** @type {HTMLElement} */ (target));
    }
    listen();
  });
  // A hot swap keeps each arena's element, so they are found once.
  for (const arena of document.querySelectorAll("playdoc-arena[data-stage]"))
    observer.observe(arena);

  document.addEventListener("visibilitychange", listen);
  listen();
})();

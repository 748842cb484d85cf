// Shows how the preview stands. Errors cover the page; warnings, errors that were hidden and a
// stopped server are a badge in its corner.

/** @typedef {{ count: number, listed: string[] }} Messages */
/** @typedef {{ errors: Messages, warnings: Messages }} Status */

/** The key in session storage of the dismissed warnings, which stay dismissed across reloads. */
const DISMISSED = "playdoc-dismissed-warnings";

/** @type {Storage | undefined} */
let storage;
try {
  storage = sessionStorage;
} catch {
  // A browser may refuse storage, as in an editor's pane. A dismissal then lasts until a build.
}

const host = document.createElement("playdoc-errors");
host.setAttribute("popover", "manual");
const root = host.attachShadow({ mode: "open" });

// The styles are fetched now, because there is no server to ask once it has stopped.
const styles = new CSSStyleSheet();
styles.replaceSync(await (await fetch(new URL("panel.css", import.meta.url))).text());
root.adoptedStyleSheets = [styles];

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @param {HTMLElement} view */
function display(view) {
  const hadFocus = root.activeElement !== null;
  root.replaceChildren(view);
  if (!host.isConnected) document.documentElement.append(host);
  // Only a popover can cover another, such as a demo's picture that floats beside a listing.
  host.hidePopover?.();
  host.showPopover?.();
  if (hadFocus) view.querySelector("button")?.focus();
}

function clear() {
  root.replaceChildren();
  host.remove();
}

/**
 * @param {keyof Status} kind
 * @param {number} count
 */
function counted(kind, count) {
  return `${count} ${count === 1 ? kind.slice(0, -1) : kind}`;
}

/**
 * A message without its place, which moves as lines are added above it.
 * @param {string} message
 */
function headline(message) {
  return message.split("\n", 1)[0];
}

/**
 * @param {keyof Status | "stopped"} kind
 * @param {HTMLElement} label
 * @param {() => void} dismiss
 */
function showBadge(kind, label, dismiss = clear) {
  const close = element("button", { ariaLabel: "Dismiss", onclick: dismiss }, "×");
  display(element("div", { className: `badge ${kind}`, role: "status" }, label, close));
}

/**
 * @param {keyof Status} kind
 * @param {Messages} messages
 */
function showCount(kind, messages) {
  const onclick = () => showList(kind, messages);
  showBadge(kind, element("button", { onclick }, counted(kind, messages.count)), () => {
    clear();
    if (kind === "warnings") storage?.setItem(DISMISSED, summary(messages).join("\n"));
  });
}

/**
 * @param {keyof Status} kind
 * @param {Messages} messages
 */
function showList(kind, messages) {
  const { count, listed } = messages;
  const hide = () => showCount(kind, messages);
  const title = `The build ${kind === "errors" ? "failed with" : "gave"} ${counted(kind, count)}`;
  const items = listed.map((message) => {
    const first = headline(message);
    // The hint is a sentence, so it wraps where the quoted lines do not.
    const [quoted, hint = "", ...after] = message
      .slice(first.length + 1)
      .split(/^ *= (hint: .*)\n?/m);
    const lines = [element("samp", {}, quoted), hint, element("samp", {}, after.join(""))];
    return element("pre", {}, element("b", {}, first), "\n", ...lines);
  });
  if (count > listed.length) items.push(element("p", {}, "The terminal lists more."));
  const close = element("button", { onclick: hide }, "Hide");
  const header = element("header", {}, element("h2", {}, title), close);
  const panel = element("section", { role: "alert", tabIndex: 0 }, header, ...items);
  const backdrop = element("div", { className: `backdrop ${kind}` }, panel);
  backdrop.onclick = ({ target }) => target === backdrop && hide();
  backdrop.onkeydown = ({ key }) => key === "Escape" && hide();
  display(backdrop);
}

/** @param {Messages} messages */
function summary({ count, listed }) {
  return [String(count), ...listed.map(headline)];
}

/**
 * Whether the warnings are no more, and no others, than those that were dismissed.
 * @param {Messages} warnings
 */
function areDismissed({ count, listed }) {
  const [most, ...known] = (storage?.getItem(DISMISSED) ?? "0").split("\n");
  return count <= Number(most) && listed.every((message) => known.includes(headline(message)));
}

/** @param {Status} status */
export function showStatus({ errors, warnings }) {
  if (errors.count > 0) return showList("errors", errors);
  if (warnings.count === 0) storage?.removeItem(DISMISSED);
  if (areDismissed(warnings)) clear();
  else if (root.querySelector(".backdrop.warnings")) showList("warnings", warnings);
  else showCount("warnings", warnings);
}

export function showStopped() {
  showBadge("stopped", element("span", {}, "The preview has stopped"));
}

// Hot swap: brings a page up to date in place, so that a changed demo keeps its moment.

/** @typedef {Element & { swap?: (fresh: Element) => Promise<boolean> }} Arena */

const ARENA = "playdoc-arena";
const BOUND = "[data-arena]";
/** What scripts have taken hold of, or must run again, cannot simply be replaced. */
const IRREPLACEABLE = `${ARENA}, playdoc-pending, [data-param], [data-value], script, link, head`;

/**
 * Applies the differences between the page as it was served and as it is now. Resolves to false if
 * it needs a reload instead, which is so for any edit but a demo's.
 *
 * @param {Element} served
 * @param {Element} fresh
 * @param {WeakMap<Node, Node>} onScreen Maps nodes of `served`, and afterwards of `fresh`, to those on screen.
 * @param {boolean} isArrival Whether nothing was edited, and a demo has only joined the menu or a gallery.
 */
export async function patch(served, fresh, onScreen, isArrival) {
  /** @type {[Arena, Element][]} */
  const swaps = [];
  /** @type {[ChildNode, Node][]} */
  const replacements = [];
  /** Controls, values and editable code in the prose, which a swapped arena takes hold of afresh. */
  const bound = /** @type {[Element, Element][]} */ ([]);

  /**
   * @param {Node} before
   * @param {Node} after
   * @returns {boolean} Whether the difference can be applied in place.
   */
  function compare(before, after) {
    const shown = /** @type {Element} */ (onScreen.get(before));
    onScreen.set(after, shown);
    if (before instanceof Element && after instanceof Element) {
      if (before.matches(ARENA) && after.matches(ARENA)) {
        if (!before.isEqualNode(after)) swaps.push([shown, after]);
        return true;
      }
      if (before.matches(BOUND) && after.matches(BOUND)) {
        if (!before.isEqualNode(after)) bound.push([shown, after]);
        return true;
      }
      const same = before.cloneNode().isEqualNode(after.cloneNode());
      if (same && before.childNodes.length === after.childNodes.length) {
        return [...before.childNodes].every((child, index) =>
          compare(child, after.childNodes[index]),
        );
      }
    } else if (before.isEqualNode(after)) {
      return true;
    }
    replacements.push([shown, after]);
    return isReplaceable(before) && isReplaceable(after);
  }

  // Parsed with scripts off, these hold elements; on screen they hold text.
  for (const root of [served, fresh]) {
    for (const noscript of root.querySelectorAll("noscript")) noscript.replaceChildren();
  }
  // The root's own attributes are passed over: scripts in the head have already changed them.
  if (![...served.children].every((part, index) => compare(part, fresh.children[index])))
    return false;
  // An edit to a comment in a demo changes its listings and not its wasm.
  const onlyCode =
    fresh.querySelector(ARENA) &&
    replacements.every(([shown]) => shown.parentElement?.closest("pre, figcaption, .pd-changes"));
  if (swaps.length === 0 && !onlyCode && !isArrival) return false;
  const swapped = swaps.map(([, after]) => after.getAttribute("data-id"));
  if (!bound.every(([, after]) => swapped.includes(after.getAttribute("data-arena")))) return false;

  /** @param {[ChildNode, Node]} pair */
  function replace([shown, after]) {
    const copy = document.importNode(after, true);
    const [originals, copies] = [after, copy].map((root) => document.createTreeWalker(root));
    do onScreen.set(originals.currentNode, copies.currentNode);
    while (originals.nextNode() && copies.nextNode());
    shown.replaceWith(copy);
  }
  // A swapped arena takes hold of its listings, so those that are new must be there by then.
  const early = replacements.filter(
    ([, after]) => after instanceof Element && (after.matches(BOUND) || after.querySelector(BOUND)),
  );
  [...bound, ...early].forEach(replace);
  for (const [arena, after] of swaps) {
    if (!(await arena.swap?.(/** @type {Element} */ (after.cloneNode(true))))) return false;
  }
  replacements.filter((pair) => !early.includes(pair)).forEach(replace);
  return true;
}

/** @param {Node} node */
function isReplaceable(node) {
  return !(
    node instanceof Element &&
    (node.matches(IRREPLACEABLE) || node.querySelector(IRREPLACEABLE))
  );
}

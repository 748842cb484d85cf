// Keeps the reader's place across a reload that puts arenas where stand-ins were. The browser would keep
// the distance from the top, but an arena is seldom as high as its stand-in.

/** @typedef {{ name: string, top: number }} Mark An element, and how far down the window it was. */

/** What an arena or an exercise adds to the page cannot be a mark, since it was not there before. */
const ADDED = "playdoc-arena *, .pd-exercise > details *";

/** Gives the page's blocks by names that hold across the reload. */
function blocks() {
  const root = document.querySelector("main") ?? document.body;
  const all = root.querySelectorAll("h1, h2, h3, h4, p, li, pre, playdoc-arena, playdoc-pending");
  /** @type {Map<string, Element>} */
  const named = new Map();
  for (const block of all) {
    if (block.matches(ADDED)) continue;
    let name = block.id || `${block.localName} ${block.textContent?.slice(0, 40)}`;
    while (named.has(name)) name += "+";
    named.set(name, block);
  }
  return named;
}

/** Notes the blocks that begin in the window, or else those after it. Some may not be found again. */
export function keepPlace() {
  if (scrollY === 0) return;
  const marks = Array.from(blocks(), ([name, block]) => {
    return { name, top: block.getBoundingClientRect().top };
  });
  const playdocPlace = marks.filter(({ top }) => top > 0).slice(0, 20);
  history.replaceState({ ...history.state, playdocPlace }, "");
}

export async function restorePlace() {
  const { playdocPlace, ...rest } = history.state;
  history.replaceState(rest, "");
  // The browser puts its own position back until the page has loaded.
  if (document.readyState !== "complete")
    await new Promise((resolve) => addEventListener("load", resolve, { once: true }));
  await new Promise(requestAnimationFrame);
  const named = blocks();
  const mark = /** @type {Mark[]} */ (playdocPlace).find(({ name }) => named.has(name));
  const block = mark && named.get(mark.name);
  if (block) scrollBy({ top: block.getBoundingClientRect().top - mark.top, behavior: "instant" });
}

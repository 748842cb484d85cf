// Shares WebGL contexts among a page's embeds. A browser allows 8 to 16, and takes the oldest away
// to make another, so only a few embeds keep one between paints, and the others take turns with one more.

import { Renderer } from "./renderer.js";

/** How many embeds may keep a context between paints. */
const MOST_KEPT = 3;

/** How long Canvas 2D stands in after the first failure. Each further one doubles it. */
const FIRST_WAIT_MS = 500;

/** Making a context is slow, so this many are kept when no embed needs them. */
const MOST_SPARE = 2;

/** @type {Renderer[]} */
let spares = [];
let lent = 0;
let failures = 0;
let nextTry = 0;

function noteFailure() {
  nextTry = performance.now() + FIRST_WAIT_MS * 2 ** failures++;
}

/** Makes a spare renderer, unless there is one or it is too soon after a failure. */
export function stock() {
  spares = spares.filter((renderer) => !renderer.isLost);
  if (spares.length > 0 || performance.now() < nextTry) return;
  const renderer = Renderer.make();
  if (renderer) spares.push(renderer);
  else noteFailure();
}

/**
 * Lends a renderer, if there is one to be had.
 * @param {() => void} onLoss
 */
export function borrow(onLoss) {
  stock();
  const renderer = spares.pop();
  if (!renderer) return undefined;
  lent += 1;
  renderer.onLoss = onLoss;
  return renderer;
}

/**
 * Whether a borrower may keep its renderer as its paint ends. One whose picture is still may do so
 * only if it is alone, so that repainting a whole page makes no more contexts than are kept spare.
 * @param {boolean} isMoving
 */
export const mayKeep = (isMoving) => lent <= (isMoving ? MOST_KEPT : 1);

/** @param {Renderer} renderer */
export function giveBack(renderer) {
  lent -= 1;
  renderer.onLoss = undefined;
  renderer.canvas.remove();
  if (renderer.isLost) noteFailure();
  else if (spares.length < MOST_SPARE) spares.push(renderer);
  else renderer.dispose();
}

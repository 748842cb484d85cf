// Mixes batches with a view's other shapes, in order. Copying WebGL's picture into a 2D canvas makes
// many browsers wait for it, so a moving picture is up to three canvases, one over another:
//
//   the view's own    the background, and the shapes before the first batch
//   WebGL's           batches
//   the overlay       the shapes after those
//
// They are merged into the view's own when a batch must lie over the overlay, and when the picture
// rests. So a resting embed is one plain canvas, and holds no context.

import { IMAGE, readBatch } from "./batch.js";
import { paintOnCanvas } from "./canvas.js";
import { BACKGROUND, Palette } from "./palette.js";
import { borrow, giveBack, mayKeep } from "./pool.js";
import { sheetOf } from "./sheet.js";

/** Canvas 2D paints a batch of fewer items than this in less time than a layer costs. */
const LEAST_FOR_WEBGL = 200;

/** A paused picture ends up in a 2D canvas, which paints this many sooner than it copies them from WebGL. */
const MOST_WHILE_PAUSED = 6000;

/** The uppermost canvas that the frame has painted on so far. */
const [NONE, OWN, WEBGL, OVERLAY] = [0, 1, 2, 3];

/** A picture that is not running rests once a span of this length has passed without a paint. */
const REST_MS = 250;

/** A picture that is not running counts as moving, as under a drag, after this many paints in a row. */
const MOVING_PAINTS = 4;

export class Layers {
  #painter;
  #palette = new Palette();
  #reached = NONE;
  /** @type {import("./renderer.js").Renderer | undefined} */
  #renderer;
  /** @type {CanvasRenderingContext2D | undefined} */
  #overlay;
  #usedWebgl = false;
  #paintsInRow = 0;
  #restTimer = 0;
  /** Whether WebGL has painted since the timer last looked. */
  #hasMoved = false;

  /**
   * @param {import("../engine/paint/painter.js").Painter} painter
   * @param {AbortSignal} signal
   */
  constructor(painter, signal) {
    this.#painter = painter;
    signal.addEventListener("abort", () => {
      clearInterval(this.#restTimer);
      this.#release();
    });
  }

  begin() {
    this.#reached = NONE;
    this.#usedWebgl = false;
    this.#palette.update((code) => this.#painter.colors.get(code));
    if (this.#renderer?.isLost) this.#release();
  }

  /** Readies the 2D canvas that lies over all that has been painted. */
  ink() {
    const painter = this.#painter;
    if (this.#reached === NONE) {
      this.#reached = OWN;
      painter.paintOn(painter.ownContext, true);
    } else if (this.#reached === WEBGL) {
      this.#reached = OVERLAY;
      const { width, height } = painter.canvas;
      this.#overlay ??= /** @type {CanvasRenderingContext2D} */ (
        document.createElement("canvas").getContext("2d")
      );
      const { canvas } = this.#overlay;
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      painter.paintOn(this.#overlay, true);
    }
  }

  /**
   * @param {Float64Array} header
   * @param {ArrayBuffer} memory
   * @param {number[]} matrix
   * @param {number} opacity
   */
  paint(header, memory, matrix, opacity) {
    const batch = readBatch(header, memory, matrix, opacity);
    const area = batch.count * batch.width * batch.height;
    if (!(area > 0) || !Number.isFinite(matrix.reduce((sum, number) => sum + number, area))) return;
    const sheet = batch.form === IMAGE ? sheetOf(batch, this.#painter) : undefined;
    if (batch.form === IMAGE && !sheet) return;
    if (this.#paintWithWebgl(batch, sheet?.source)) return;
    this.ink();
    paintOnCanvas(this.#painter.context, batch, this.#palette, sheet);
  }

  end() {
    const { canvas, view } = this.#painter;
    if (this.#reached === NONE) this.ink();
    if (this.#usedWebgl) {
      this.#restTimer ||= setInterval(() => this.#restIfStill(), REST_MS);
      this.#hasMoved = true;
      this.#paintsInRow += 1;
      if (!mayKeep(view.state === "running" || this.#paintsInRow >= MOVING_PAINTS)) this.#release();
    } else if (this.#paintsInRow === 0) this.#release();
    const webgl = this.#renderer?.canvas;
    stack(webgl, this.#reached >= WEBGL ? canvas : undefined);
    stack(this.#overlay?.canvas, this.#reached === OVERLAY ? webgl : undefined);
  }

  /**
   * Tells whether WebGL could paint the batch.
   * @param {import("./batch.js").Batch} batch
   * @param {HTMLImageElement | HTMLCanvasElement} [image]
   */
  #paintWithWebgl(batch, image) {
    const { canvas, clips, view } = this.#painter;
    if (view.state === "paused" && batch.count <= MOST_WHILE_PAUSED) return false;
    // A batch that follows another costs no further layer, however small it is.
    if (batch.count < LEAST_FOR_WEBGL && this.#reached !== WEBGL) return false;
    const box = boxWithin(clips, canvas);
    const renderer = box && (this.#renderer ??= borrow(() => this.#painter.repaint()));
    const program = renderer?.resize(canvas) && renderer.prepare(batch, image);
    if (!box || !renderer || !program) return false;

    if (this.#reached !== WEBGL) {
      const background = this.#palette.rgba(BACKGROUND);
      if (this.#reached === OVERLAY) this.#merge();
      else if (background[3] < 1) this.ink();
      // A frame that opens with a batch leaves the view's own canvas untouched, and covers it.
      renderer.clear(this.#reached === NONE ? background : [0, 0, 0, 0]);
    }
    renderer.draw(batch, program, this.#palette, box, image);
    this.#reached = WEBGL;
    return (this.#usedWebgl = true);
  }

  /** Copies the layers that have been painted into the view's own canvas. */
  #merge() {
    const painter = this.#painter;
    if (this.#reached < WEBGL || !this.#renderer) return;
    const clips = [...painter.clips];
    painter.endClips();
    painter.paintOn(painter.ownContext);
    painter.ownContext.drawImage(this.#renderer.canvas, 0, 0);
    if (this.#reached === OVERLAY && this.#overlay)
      painter.ownContext.drawImage(this.#overlay.canvas, 0, 0);
    for (const { bounds, matrix } of clips) painter.clip(bounds, matrix);
    this.#reached = OWN;
  }

  #restIfStill() {
    // A running demo's frames may be further apart than the timer's calls.
    const isMoving = this.#hasMoved || (this.#usedWebgl && this.#painter.view.state === "running");
    this.#hasMoved = false;
    if (isMoving) return;
    clearInterval(this.#restTimer);
    this.#restTimer = this.#paintsInRow = 0;
    this.#release();
    // An overlay holds as much memory as the picture.
    if (this.#overlay) this.#overlay.canvas.width = 0;
  }

  /** Leaves the picture in the view's own canvas, and gives up the context. */
  #release() {
    const renderer = this.#renderer;
    if (!renderer) return;
    // The context may have gone with part of the picture, before the browser has said so.
    if (this.#reached >= WEBGL && renderer.isLost) queueMicrotask(this.#painter.repaint);
    this.#merge();
    this.#renderer = undefined;
    this.#overlay?.canvas.remove();
    giveBack(renderer);
  }
}

/**
 * Lays a canvas over another, or with none to lie over takes it out of the page.
 * @param {HTMLCanvasElement | undefined} layer
 * @param {HTMLCanvasElement | undefined} below
 */
function stack(layer, below) {
  if (!layer || !below) return layer?.remove();
  if (layer.previousSibling === below) return;
  layer.setAttribute("aria-hidden", "true");
  layer.style.pointerEvents = "none";
  below.after(layer);
}

/**
 * The left, top, right and bottom of the pixels within all the clips, unless one of them is turned.
 * @param {import("../engine/paint/painter.js").Clip[]} clips
 * @param {HTMLCanvasElement} canvas
 */
function boxWithin(clips, canvas) {
  let [left, top, right, bottom] = [0, 0, canvas.width, canvas.height];
  for (const { bounds, matrix } of clips) {
    const [a, b, c, d, e, f] = matrix;
    if (b !== 0 || c !== 0) return undefined;
    const [x, y, width, height] = bounds;
    const across = [x, x + width].map((at) => Math.round(a * at + e));
    const down = [y, y + height].map((at) => Math.round(d * at + f));
    left = Math.max(left, Math.min(...across));
    top = Math.max(top, Math.min(...down));
    right = Math.min(right, Math.max(...across));
    bottom = Math.min(bottom, Math.max(...down));
  }
  return left < right && top < bottom ? [left, top, right, bottom] : [0, 0, 0, 0];
}

// The canvas: its size in pixels, and the colours and images that are painted on it.

import { listener } from "../dom.js";

export class Surface {
  /** False while the poster still stands in for the canvas. */
  isShown = false;
  reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Map<string, string>} */
  #colors = new Map();
  /** @type {string[]} */
  #fonts = [];
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();
  /** @type {string | undefined} */
  #palette;
  /** @type {ResizeObserverEntry | undefined} */
  #size;

  /**
   * @param {import("../controller.js").Arena} arena
   * @param {AbortSignal} signal
   * @param {() => void} repaint called when the same world would now look different
   */
  constructor(arena, signal, repaint) {
    this.arena = arena;
    this.repaint = repaint;
    this.canvas = /** @type {HTMLCanvasElement} */ (arena.part("canvas"));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));

    const resizes = new ResizeObserver((entries) => {
      this.#size = entries.at(-1);
      repaint();
    });
    try {
      resizes.observe(this.canvas, { box: "device-pixel-content-box" });
    } catch {
      resizes.observe(this.canvas);
    }
    const recolor = () => {
      this.#colors.clear();
      repaint();
    };
    const schemes = new MutationObserver(recolor);
    schemes.observe(document.documentElement, { attributeFilter: ["data-theme", "class"] });
    const on = listener(signal);
    on(matchMedia("(prefers-color-scheme: dark)"), "change", recolor);
    on(this.reducedMotion, "change", repaint);
    on(window, "resize", repaint);
    on(this.canvas, "contextrestored", repaint);
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      schemes.disconnect();
    });
  }

  /** Readies the canvas for a paint. */
  begin() {
    const { canvas, arena } = this;
    if (!this.isShown) arena.element.toggleAttribute("data-painted", (this.isShown = true));
    if (this.#palette !== arena.element.dataset.palette) this.#colors.clear();
    this.#palette = arena.element.dataset.palette;

    const box = this.#size?.contentRect ?? canvas.getBoundingClientRect();
    const exact = this.#size?.devicePixelContentBoxSize?.[0];
    const width = pixels(box.width, exact?.inlineSize);
    const height = pixels(box.height, exact?.blockSize);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    return this.context;
  }

  /**
   * Where an event happened, in logical units.
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  locate({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const { width, height } = this.arena.config;
    return [((clientX - box.x) / box.width) * width, ((clientY - box.y) / box.height) * height];
  }

  /**
   * A canvas cannot read `var()` or `light-dark()`, so the stylesheet resolves each role.
   * @param {string} role
   */
  color(role) {
    let color = this.#colors.get(role);
    if (!color) {
      this.canvas.style.color = `var(--pd-color-${role})`;
      this.#colors.set(role, (color = getComputedStyle(this.canvas).color));
    }
    return color;
  }

  /**
   * The font family that the poster has too.
   * @param {boolean} isMono
   */
  font(isMono) {
    return (this.#fonts[Number(isMono)] ??=
      getComputedStyle(this.canvas).getPropertyValue(isMono ? "--pd-mono" : "--pd-font") ||
      (isMono ? "monospace" : "system-ui, sans-serif"));
  }

  /**
   * An asset, if it has arrived.
   * @param {string} name
   */
  image(name) {
    let image = this.#images.get(name);
    if (!image) {
      this.#images.set(name, (image = new Image()));
      image.onload = this.repaint;
      image.src = this.arena.config.assets + name.split("/").map(encodeURIComponent).join("/");
    }
    return image.complete && image.naturalWidth > 0 ? image : undefined;
  }
}

/**
 * The browser's own count of device pixels is exact, but is missing in Safari and wrong under
 * device emulation.
 * @param {number} cssPixels
 * @param {number} [exact]
 */
function pixels(cssPixels, exact = NaN) {
  const estimate = cssPixels * devicePixelRatio;
  return Math.max(1, Math.abs(exact - estimate) <= 1 ? exact : Math.round(estimate));
}

/**
 * Positions an element over the playfield, from logical units.
 * @param {HTMLElement} element
 * @param {ArenaConfig} config
 * @param {number[]} bounds x and y, and then the width and height if it has them
 */
export function place(element, { width, height }, bounds) {
  bounds.forEach((length, index) => {
    const percent = (100 * length) / (index % 2 ? height : width);
    element.style.setProperty(["left", "top", "width", "height"][index], `${percent}%`);
  });
}

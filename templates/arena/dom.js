// Small conveniences over the DOM that every part of the arena uses.

/**
 * Makes a function that adds listeners, all of which go when the signal aborts.
 * @param {AbortSignal} signal
 */
export function listener(signal) {
  /**
   * @template {string} Type
   * @param {EventTarget} target
   * @param {Type} type
   * @param {(event: Type extends keyof HTMLElementEventMap ? HTMLElementEventMap[Type] : Event) => unknown} handler
   * @param {boolean} [capture]
   */
  return (target, type, handler, capture) =>
    target.addEventListener(type, /** @type {EventListener} */ (handler), { signal, capture });
}

/**
 * The nearest element around an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * Writes only a change, and keeps the text node, since this runs on every frame. A new node makes
 * the browser check the page's `:has()` rules again, which can restyle the whole article.
 * @param {Element | null} element
 * @param {string} text
 */
export function setText(element, text) {
  if (!element || element.textContent === text) return;
  if (text && element.firstChild instanceof Text) element.firstChild.data = text;
  else element.textContent = text;
}

/**
 * Writes only a change, since this runs on every frame.
 * @param {Element} element
 * @param {Record<string, string | number | boolean>} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/**
 * Moves focus and leaves the page where it is.
 * @param {HTMLElement | null | undefined} element
 */
export function focus(element) {
  element?.focus({ preventScroll: true });
}

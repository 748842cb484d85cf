// Translates what a library demo draws and says, in an edition that has words for it. Only such an
// embed loads this part. src/demo/words.rs translates the poster by the same rules.

import { Frame, show } from "./paint/frame.js";

/** Splitting at this leaves a text's fixed pieces at the even places, and its names at the odd ones. */
const PLACEHOLDER = /\{(\w+)\}/;

/** A sentence and the space after it. */
const SENTENCE = /(.*?[.!?]|.+)( |$)/gs;

/** A score or a clock makes new texts without end, so only this many are remembered. */
const MOST_REMEMBERED = 2000;

/** @type {NonNullable<Bindings["adapt"]>} */
export function adapt(bindings, { words = [] }) {
  const say = translator(words);
  /** @type {WeakSet<object>} */
  const adapted = new WeakSet();
  bindings.paintByCalls = (wasm, picture, isCalm) => {
    if (!adapted.has(picture)) {
      adapted.add(picture);
      translateArgument(picture.surface.painter, "text", 0, say);
      translateArgument(picture.status, "show", 0, say);
      translateArgument(picture.buttons, "add", 1, say);
      translateArgument(picture.handles, "add", 0, say);
    }
    const address = wasm.draw(isCalm);
    show(new Frame(bindings.memory.buffer, address), picture);
  };
}

/**
 * Has one object's method translate an argument. It calls the class's own method, since a status
 * line outlives its run and must not translate twice.
 * @param {any} object
 * @param {string} name
 * @param {number} index
 * @param {(text: string) => string} say
 */
function translateArgument(object, name, index, say) {
  const method = object && Object.getPrototypeOf(object)[name];
  if (!method) return;
  object[name] = (/** @type {any[]} */ ...values) => {
    values[index] = say(values[index]);
    return method.apply(object, values);
  };
}

/**
 * @param {[string, string][]} words each original with its translation, in the order to try them
 * @returns {(text: string) => string}
 */
function translator(words) {
  const whole = new Map(words);
  const patterns = words.map((pair) => pair.map((text) => text.split(PLACEHOLDER)));
  /** @param {string} text */
  const find = (text) => {
    for (const [original, translation] of patterns) {
      const values = capture(original, text);
      if (!values) continue;
      const fill = (/** @type {string} */ value = "") => whole.get(value) ?? value;
      return translation.map((piece, at) => (at % 2 ? fill(values.get(piece)) : piece)).join("");
    }
  };
  /** @param {string} text */
  const translate = (text) =>
    find(text) ?? text.replace(SENTENCE, (_, one, space) => (find(one) ?? one) + space);
  /** @type {Map<string, string>} */
  const remembered = new Map();
  return (text) => {
    if (remembered.size > MOST_REMEMBERED) remembered.clear();
    const said = remembered.get(text) ?? translate(text);
    remembered.set(text, said);
    return said;
  };
}

/**
 * Gives what each placeholder stands for, if the whole text matches. Each takes as little as it
 * can, and no more than a sentence.
 * @param {string[]} pieces
 * @param {string} text
 */
function capture(pieces, text) {
  if (!text.startsWith(pieces[0])) return;
  /** @type {Map<string, string>} */
  const values = new Map();
  let start = pieces[0].length;
  for (let at = 1; at < pieces.length; at += 2) {
    const after = pieces[at + 1];
    const end = at + 2 === pieces.length ? text.lastIndexOf(after) : text.indexOf(after, start);
    const value = text.slice(start, end);
    if (end < start || /[.!?] /.test(value)) return;
    values.set(pieces[at], value);
    start = end + after.length;
  }
  return start === text.length ? values : undefined;
}

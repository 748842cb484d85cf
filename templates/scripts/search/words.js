// Splits text into search terms, as src/search/words.rs does. Both are held to words.json there.

import { ARTICLE, INVISIBLE, PARTICLE, lower, withoutMarks } from "./fold.js";

/** A longer word is indexed by this many of its first characters. */
const LONGEST = 40;

const UNSPACED_RANGES =
  "[\\u0E00-\\u0EFF\\u1000-\\u11FF\\u1780-\\u17FF\\u3005-\\u9FFF\\uAC00-\\uD7AF\\uF900-\\uFAFF\\uFF66-\\uFF9F\\u{20000}-\\u{3FFFF}]";
const LETTER = `[\\p{Alphabetic}\\p{N}\\p{M}_${INVISIBLE}]`;
const UNSPACED = `(?=${UNSPACED_RANGES})${LETTER}`;
const UNSPACED_START = new RegExp(`^${UNSPACED_RANGES}`, "u");

/** A few symbols, none of them a quote, a bracket or a sentence's own mark. */
export const OPERATOR = "(?![.:-](?![^\\0- ]))[!#$%&*+./:<=>?@^|~-]{1,3}";

const RUN = new RegExp(
  [
    `(${UNSPACED}(?:\\n?(?:${UNSPACED}|[\\p{M}${INVISIBLE}]))*)`,
    `((?:(?!${UNSPACED_RANGES})${LETTER})+)((?:\\+\\+|#)(?![A-Za-z]))?`,
    `(?<![^\\0- ])${OPERATOR}(?![^\\0- ])`,
  ].join("|"),
  "gu",
);

/** A character with all that combines with it. */
const CLUSTER = /.[\p{M}\uFF9E\uFF9F\u1160-\u11FF]*/gu;

/** One part of an identifier: `HTML` and `Element` are those of `HTMLElement`. */
const PART = /(?:[A-Z]+(?![a-z])|[A-Z])[^A-Z_]*|[^A-Z_]+/g;

/**
 * @typedef {object} Token A term, and where in a text it stands.
 * @property {string} term
 * @property {number} start
 * @property {number} end
 * @property {Token[]} parts The pieces of it that are terms too.
 */

/**
 * Whether a term is in a script that puts no space between words.
 * @param {string} term
 */
export function isUnspaced(term) {
  return UNSPACED_START.test(term);
}

/** @param {string} word */
function termOf(word) {
  const term = lower(word);
  return term.length > LONGEST ? [...term].slice(0, LONGEST).join("") : term;
}

/**
 * Each character with the one after it. The last character alone is a part of the last pair.
 * @param {string} run
 * @param {number} offset
 * @returns {Token[]}
 */
function pairs(run, offset) {
  const letters = [...run.matchAll(CLUSTER)].flatMap(({ 0: cluster, index }) => {
    const [start, end] = [offset + index, offset + index + cluster.length];
    return [...withoutMarks(cluster)].map((term) => ({ term, start, end, parts: [] }));
  });
  if (letters.length < 2) return letters;
  return letters.slice(1).map((second, at) => ({
    term: letters[at].term + second.term,
    start: letters[at].start,
    end: second.end,
    parts: at === letters.length - 2 ? [second] : [],
  }));
}

/**
 * @param {string} run
 * @param {string} signs What makes a name such as C++ of it.
 * @param {number} start
 * @returns {Token[]}
 */
function word(run, signs, start) {
  const plain = withoutMarks(run);
  const bare = plain.replace(/^_+|_+$/g, "");
  if (!bare) return [];
  const end = start + run.length + signs.length;
  /**
   * @param {string} text
   * @param {number} [at] Its offset in the run, which is known only if folding has moved nothing.
   */
  const part = (text, at) => {
    const isPlaced = at !== undefined && plain === run;
    const place = isPlaced ? { start: start + at, end: start + at + text.length } : { start, end };
    return { term: termOf(text), ...place, parts: [] };
  };
  const parts = signs ? [part(bare, 0)] : [];
  const prefix = ARTICLE.exec(bare) ?? PARTICLE.exec(bare);
  if (prefix) parts.push(part(bare.slice(prefix[0].length)));
  const pieces = /.[A-Z_]/.test(bare) ? [...plain.matchAll(PART)] : [];
  if (pieces.length > 1) parts.push(...pieces.map((piece) => part(piece[0], piece.index)));
  return [{ term: termOf(bare) + signs, start, end, parts }];
}

/**
 * The words, pairs of characters and operators of a text, in order.
 * @param {string} text
 * @returns {Token[]}
 */
export function tokenize(text) {
  return [...text.matchAll(RUN)].flatMap(({ 0: all, 1: unspaced, 2: run, 3: signs, index }) => {
    if (unspaced) return pairs(unspaced, index);
    if (run) return word(run, signs ?? "", index);
    return [{ term: all, start: index, end: index + all.length, parts: [] }];
  });
}

// Finds the site's words that are one typo away from a word. src/search/spellings.rs explains how.

import { isUnspaced } from "./words.js";

const SHORTEST = 3;

/** A word that has no neighbour is tried without an ending, provided that this much is left. */
const SHORTEST_STEM = 4;
const LONGEST_ENDING = 3;

/**
 * How likely it is that someone who meant one word typed the other. It is 0 unless they differ by one
 * letter, which is missing, extra, wrong, or swapped with the next.
 * @param {string[]} typed
 * @param {string[]} meant
 */
export function likelihood(typed, meant) {
  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  /** @type {(fromTyped: number, fromMeant: number) => boolean} */
  const agreeAfter = (fromTyped, fromMeant) =>
    typed.slice(at + fromTyped).join("") === meant.slice(at + fromMeant).join("");
  if (agreeAfter(0, 0)) return 0;
  // People seldom get the first letter wrong.
  const place = at === 0 ? 0.5 : 1;
  if (typed[at] === meant[at + 1] && typed[at + 1] === meant[at] && agreeAfter(2, 2)) return 1;
  if (agreeAfter(0, 1)) return place;
  if (agreeAfter(1, 0)) return place * (typed[at] === typed[at - 1] ? 1 : 0.6);
  return agreeAfter(1, 1) ? place * 0.6 : 0;
}

/**
 * The words of one length that begin with some letters, in one direction of the table.
 * @param {import("./index.js").Index} index
 * @param {">" | "<"} direction
 * @param {string[]} letters
 * @param {number} length
 */
async function listed(index, direction, [first, second, ...rest], length) {
  const key = [direction, first, second, String.fromCharCode(97 + (length % 26)), ...rest];
  const rows = await index.rows("spellings", key.join(""), true);
  return rows.map(([found, doublings]) => {
    const word = [...found].filter((_, at) => at !== 0 && at !== 3);
    return { word: direction === "<" ? word.reverse() : word, doublings: Number(doublings) };
  });
}

/**
 * The terms that may have been meant, the likeliest first.
 * @param {import("./index.js").Index} index
 * @param {string} term
 */
export async function corrections(index, term) {
  const typed = [...term];
  const { length } = typed;
  if (length < SHORTEST || isUnspaced(term) || !/\p{L}/u.test(term)) return [];
  const half = Math.max(2, Math.floor(length / 2));
  const head = typed.slice(0, half);
  const tail = typed.slice(Math.min(half, length - 2)).reverse();
  const found = await Promise.all([
    ...[length - 1, length, length + 1].flatMap((other) => [
      listed(index, ">", head, other),
      listed(index, "<", tail, other),
    ]),
    // A swap across the middle spoils both halves.
    listed(index, ">", [...head.slice(0, -1), typed[half]], length),
  ]);
  const scores = new Map(
    found
      .flat()
      .map(({ word, doublings }) => [word.join(""), likelihood(typed, word) * (3 + doublings)]),
  );
  const near = [...scores].filter(([, score]) => score > 0).sort(([, a], [, b]) => b - a);
  return near.map(([word]) => word);
}

/**
 * What is left of a word without each ending that it may have, the longest first.
 * @param {string} term
 */
export function stems(term) {
  if (!/^\p{L}+$/u.test(term)) return [];
  const all = Array.from({ length: LONGEST_ENDING }, (_, cut) => term.slice(0, -1 - cut));
  return all.filter((stem) => stem.length >= SHORTEST_STEM);
}

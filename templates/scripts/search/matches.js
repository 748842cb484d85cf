// Finds a query's words in a passage, and chooses the place that answers it best.

import { worth } from "./query.js";

/** What a part of an identifier is worth beside a whole word. */
const AS_PART = 0.7;

/** Words within this many characters of each other can share an excerpt. */
const NEAR = 120;

/**
 * @typedef {import("./query.js").Word} Word
 * @typedef {import("./page.js").Passage} Passage
 */

/**
 * @typedef {object} Match
 * @property {number} word Its position in the query.
 * @property {number} worth
 * @property {number} start
 * @property {number} end
 * @property {number} at Its position in the passage, counted in words and parts.
 * @property {number} next The position of what follows it.
 */

/**
 * @typedef {object} Matches
 * @property {Match[]} all In the order of the text.
 * @property {Match[][]} runs The longest stretches that follow the query word for word.
 */

/**
 * @param {Passage} passage
 * @param {Word[]} words
 * @returns {Matches}
 */
export function findMatches({ tokens }, words) {
  /** @type {Match[]} */
  const all = [];
  let at = 0;
  for (const token of tokens) {
    const next = at + Math.max(1, token.parts.length);
    for (const [word, each] of words.entries()) {
      let best = {
        word,
        worth: worth(each, token.term),
        start: token.start,
        end: token.end,
        at,
        next,
      };
      for (const [offset, { term, start, end }] of token.parts.entries()) {
        const value = AS_PART * worth(each, term);
        if (value <= best.worth) continue;
        best = { word, worth: value, start, end, at: at + offset, next: at + offset + 1 };
      }
      if (best.worth > 0) all.push(best);
    }
    at = next;
  }
  return { all, runs: longestRuns(all) };
}

/** @param {Match[]} matches */
function longestRuns(matches) {
  /** Each run is kept under the word and the position that would continue it. */
  const open = new Map();
  let longest = 0;
  /** @type {Match[][]} */
  const runs = matches.map((match) => {
    const run = [...(open.get(`${match.word} ${match.at}`) ?? []), match];
    open.set(`${match.word + 1} ${match.next}`, run);
    longest = Math.max(longest, run.length);
    return run;
  });
  return runs.filter((run) => run.length === longest);
}

/**
 * The matches to mark, and the first of the best group of them, where the reader should begin.
 * @param {Passage} passage
 * @param {Word[]} words
 * @returns {{ marks: Match[], first: Match | undefined, isWhole: boolean }}
 */
export function chooseMatches(passage, words) {
  const { all, runs } = findMatches(passage, words);
  const isWhole = runs[0]?.length === words.length;
  /** @type {(matches: Match[]) => number} */
  const value = (matches) => {
    const best = words.map(() => 0);
    for (const { word, worth } of matches) best[word] = Math.max(best[word], worth);
    const sum = best.reduce((sum, each, word) => sum + each * words[word].weight, 0);
    // Prose explains a word, where a listing only uses it.
    return passage.isInListing(matches[0].start) ? 0.9 * sum : sum;
  };
  const groups = isWhole
    ? runs
    : all.map((match, at) =>
        all.slice(at, at + NEAR / 2).filter(({ end }) => end <= match.end + NEAR),
      );
  const values = groups.map(value);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const best = groups[values.indexOf(most)] ?? [];
  // A short word such as "the" is marked only where it is near the others.
  const marks = isWhole
    ? runs.filter((_, at) => values[at] >= 0.6 * most).flat()
    : all.filter((match) => best.includes(match) || words[match.word].term.length > 3);
  return { marks, first: best[0], isWhole };
}

/**
 * The stretches of a text that some matches cover, in order. Neighbouring words make one stretch.
 * @param {string} text
 * @param {Match[]} matches
 */
export function stretches(text, matches) {
  /** @type {{ start: number, end: number }[]} */
  const joined = [];
  for (const { start, end } of [...matches].sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && /^[^\p{L}\p{N}]{0,2}$/u.test(text.slice(last.end, start))) {
      last.end = Math.max(last.end, end);
    } else joined.push({ start, end });
  }
  return joined;
}

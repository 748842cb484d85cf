// Decides what to search for: mends a query's typos, and sets aside the words that no page has.

import { MOST_WORDS, splitQuery, wordOf } from "./query.js";
import { lookUp, rankPages } from "./rank.js";
import { corrections, stems } from "./spelling.js";
import { isUnspaced } from "./words.js";

/** These bound what a query can fetch: the words that it mends, and the guesses that they share. */
const MOST_TYPOS = 4;
const MOST_GUESSES = 4;

/**
 * @typedef {import("./index.js").Index} Index
 * @typedef {import("./rank.js").FoundWord} FoundWord
 */

/**
 * @typedef {object} Slot One token of the query, and what is searched for in its place.
 * @property {import("./words.js").Token} token
 * @property {FoundWord[]} words It is empty if nothing is.
 * @property {string} [correction]
 */

/**
 * @typedef {object} Answer
 * @property {FoundWord[]} words
 * @property {import("./rank.js").Candidate[]} pages
 * @property {string} [corrected] The query as it was searched for, if that is not as it was typed.
 * @property {string[]} absent The words that no page has.
 * @property {boolean} isPartial Whether no page has all the other words.
 */

/** @param {Slot[]} slots */
const wordsOf = (slots) => slots.flatMap(({ words }) => words).slice(0, MOST_WORDS);

/** @param {FoundWord} word */
const isFound = ({ hits }) => hits.size > 0;

/**
 * Puts in a slot the likeliest of some terms, or the first that makes a phrase of the query, or else
 * the first that shares a page with the rest of it.
 * @param {Index} index
 * @param {Slot[]} slots
 * @param {Slot} slot
 * @param {string[]} terms
 * @param {boolean} needsPhrase Whether only a phrase is reason enough.
 */
async function correct(index, slots, slot, terms, needsPhrase) {
  const asked = terms.map((term) => lookUp(index, { term, isPrefix: false, weight: 1 }));
  const tried = (await Promise.all(asked)).filter(isFound).map((word) => {
    const changed = slots.map((each) => (each === slot ? { ...slot, words: [word] } : each));
    return { word, pages: rankPages(wordsOf(changed)) };
  });
  const inPhrase = tried.find(({ pages }) => pages.some(({ hasPhrase }) => hasPhrase));
  const inPage = tried.find(({ pages }) => pages.some(({ hasAll }) => hasAll));
  const chosen = needsPhrase ? inPhrase : (inPhrase ?? inPage ?? tried[0]);
  if (chosen) Object.assign(slot, { words: [chosen.word], correction: chosen.word.term });
}

/**
 * Fills the slot of a word that no page has: with a neighbour, with its parts, or with its stem.
 * @param {Index} index
 * @param {Slot[]} slots
 * @param {Slot} slot
 * @param {number} guesses
 */
async function mend(index, slots, slot, guesses) {
  const { term, parts } = slot.token;
  await correct(index, slots, slot, (await corrections(index, term)).slice(0, guesses), false);
  // C is no stand-in for C++.
  if (slot.correction || /[+#]$/.test(term)) return;
  const pieces = parts.slice(0, MOST_GUESSES).map((part) => wordOf(part.term, false));
  const found = await Promise.all(pieces.map((piece) => lookUp(index, piece)));
  if (found.length > 0 && found.every(isFound)) slot.words = found;
  else await correct(index, slots, slot, stems(term), false);
}

/**
 * The words of a query that were left out. Unspaced text counts by the run, since a pair that spans
 * two of its words may well be in no page. A run is left out if most of its pairs are not found.
 * @param {string} query
 * @param {Slot[]} slots
 */
function dropAbsent(query, slots) {
  /** @type {Slot[][]} */
  const runs = [];
  for (const [at, slot] of slots.entries()) {
    if (at > 0 && slot.token.start < slots[at - 1].token.end) runs[runs.length - 1].push(slot);
    else runs.push([slot]);
  }
  const absent = runs.filter((run) => wordsOf(run).length < run.length / 2);
  for (const slot of absent.flat()) slot.words = [];
  const hasGap = runs.some((run) => !absent.includes(run) && wordsOf(run).length < run.length);
  const texts = absent.map((run) => query.slice(run[0].token.start, run.at(-1)?.token.end));
  return { absent: [...new Set(texts)], hasGap };
}

/**
 * A query as it was typed, but with its corrections, and without the words that were left out.
 * @param {string} query
 * @param {Slot[]} slots
 */
function rewrite(query, slots) {
  let text = query;
  for (const { token, words, correction } of [...slots].reverse()) {
    const isLeftOut = words.length === 0 && !isUnspaced(token.term);
    if (!correction && !isLeftOut) continue;
    text = text.slice(0, token.start) + (correction ?? "") + text.slice(token.end);
  }
  return text.replace(/\s+/g, " ").trim();
}

/**
 * @param {Index} index
 * @param {string} query
 * @returns {Promise<Answer>}
 */
export async function answer(index, query) {
  const tokens = splitQuery(query);
  /** @type {Slot[]} */
  const slots = await Promise.all(
    tokens.map(async (token, at) => {
      const word = await lookUp(index, wordOf(token.term, at === tokens.length - 1));
      return { token, words: [word].filter(isFound) };
    }),
  );
  const spaced = slots.filter(({ token }) => !isUnspaced(token.term));
  const missing = spaced.filter(({ words }) => words.length === 0).slice(0, MOST_TYPOS);
  const guesses = slots.length > 1 ? Math.floor(MOST_GUESSES / missing.length) : 1;
  await Promise.all(missing.map((slot) => mend(index, slots, slot, guesses)));

  // A typo may spell another word of the site. It is likely the rarest of those that the best page lacks.
  const asTyped = missing.length === 0 ? rankPages(wordsOf(slots)) : [];
  if (asTyped.length > 0 && !asTyped.some(({ hasAll }) => hasAll)) {
    const lacking = spaced.filter(({ words }) => !words[0].hits.has(asTyped[0].page));
    const suspects = spaced.length > 2 ? lacking : spaced;
    const [rarest] = suspects.sort((a, b) => b.words[0].weight - a.words[0].weight);
    const terms = rarest ? await corrections(index, rarest.token.term) : [];
    await correct(index, slots, rarest, terms.slice(0, MOST_GUESSES), true);
  }

  const { absent, hasGap } = dropAbsent(query, slots);
  const words = wordsOf(slots);
  const pages = rankPages(words);
  return {
    words,
    pages,
    corrected: slots.some(({ correction }) => correction) ? rewrite(query, slots) : undefined,
    absent,
    isPartial: hasGap || !pages.some(({ hasAll }) => hasAll),
  };
}

// A query's words, and which terms of a page each one matches.

import { ARTICLE } from "./fold.js";
import { isUnspaced, tokenize } from "./words.js";

/** Words past these narrow a query little, and each one fetches a file. */
export const MOST_WORDS = 8;

/** What a term is worth that is the word's plural or singular, or that only begins with the word. */
const AS_PLURAL = 0.85;
const AS_PREFIX = 0.5;

/** A shorter word is not taken for the start of another, unless it is still being typed. */
const SHORTEST_PREFIX = 4;

/**
 * @typedef {object} Word
 * @property {string} term
 * @property {boolean} isPrefix Whether it matches longer terms too.
 * @property {number} weight Its share of the query, which is greater for a rarer word.
 */

/**
 * @param {string} term
 * @param {boolean} isLast
 * @returns {Word}
 */
export function wordOf(term, isLast) {
  const isLong = term.length >= (isLast ? 2 : SHORTEST_PREFIX) && /^[\p{L}\p{N}]/u.test(term);
  return { term, isPrefix: isLong || isUnspaced(term), weight: 1 };
}

/**
 * The tokens of a query that count.
 * @param {string} query
 */
export function splitQuery(query) {
  // The index has each Arabic word without its article too, so the bare word finds both.
  const tokens = tokenize(query).slice(0, MOST_WORDS);
  return tokens.map((token) => (ARTICLE.test(token.term) && token.parts[0]) || token);
}

/**
 * The word without a final "s", if it may be a plural.
 * @param {string} term
 */
export function singular(term) {
  return /^\p{L}{3,}(?<!s)s$/u.test(term) ? term.slice(0, -1) : undefined;
}

/**
 * How well a page's term matches a word, from 0 to 1.
 * @param {Word} word
 * @param {string} other
 */
export function worth({ term, isPrefix }, other) {
  if (other.startsWith(term)) {
    if (other === term || isUnspaced(term)) return 1;
    if (!isPrefix) return 0;
    return other === `${term}s` ? AS_PLURAL : AS_PREFIX;
  }
  return term.startsWith(other) && other === singular(term) ? AS_PLURAL : 0;
}

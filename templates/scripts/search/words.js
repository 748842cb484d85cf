// Splits a query into terms, as src/render/search/words.rs splits the pages.

/** A longer word is indexed by this many of its first characters. */
const LONGEST = 40;

const UNSPACED =
  "[\\u0E00-\\u0EFF\\u1000-\\u109F\\u1780-\\u17FF\\u3005-\\u9FFF\\uAC00-\\uD7AF\\u{20000}-\\u{3FFFF}]";
const LETTER = "[\\p{Alphabetic}\\p{N}\\p{M}_]";
const RUN = new RegExp(`((?:(?=${UNSPACED})${LETTER})+)|(?:(?!${UNSPACED})${LETTER})+`, "gu");
const UNSPACED_START = new RegExp(`^${UNSPACED}`, "u");

/**
 * A term, and the parts of it that will do if it is an identifier that no page holds whole.
 * @typedef {{ term: string, parts: string[] }} Word
 */

/** @param {string} text */
function withoutAccents(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036F]/g, "")
    .normalize("NFC");
}

/**
 * Text as the index holds it.
 * @param {string} text
 */
export function fold(text) {
  return withoutAccents(text).toLowerCase().replaceAll("ς", "σ");
}

/**
 * Whether a term is in a script that puts no space between words.
 * @param {string} term
 */
export function isUnspaced(term) {
  return UNSPACED_START.test(term);
}

/**
 * @param {string} query
 * @returns {Word[]}
 */
export function splitQuery(query) {
  /** @param {string} word */
  const term = (word) => [...fold(word)].slice(0, LONGEST).join("");
  const words = [...withoutAccents(query).matchAll(RUN)].flatMap(([run, unspaced]) => {
    if (unspaced) {
      const letters = [...run];
      const pairs = letters.slice(1).map((letter, at) => letters[at] + letter);
      return (pairs.length > 0 ? pairs : letters).map((pair) => ({ term: pair, parts: [] }));
    }
    const word = run.replace(/^_+|_+$/g, "");
    const parts = word.split(/_+|(?<=[^A-Z_])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/).map(term);
    return word ? [{ term: term(word), parts: parts.length > 1 ? parts : [] }] : [];
  });
  return [...new Map(words.map((word) => [word.term, word])).values()];
}

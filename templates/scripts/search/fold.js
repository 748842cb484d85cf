// Takes from a word all that a reader may not type, as src/search/fold.rs does.

/** The soft hyphen and the joiners, which lie within a word and do not show. */
export const INVISIBLE = "\\u00AD\\u200B-\\u200D\\u2060";

/** Accents, vowel points, Arabic's stretching line, variation selectors, and all that is no letter. */
const OPTIONAL =
  // eslint-disable-next-line no-misleading-character-class -- These are ranges of marks.
  /[\u0300-\u036F\u0591-\u05C7\u0640\u064B-\u065F\u0670\uFE00-\uFE0F\u{E0100}-\u{E01EF}]|[^\p{Alphabetic}\p{N}\p{M}_]/gu;

/** @type {Record<string, string>} */
// prettier-ignore
const STAND_INS = {
  "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i",
  "ς": "σ", "\u0629": "\u0647", "\u0649": "\u064A", "\u06CC": "\u064A", "\u06A9": "\u0643",
};

/** Arabic joins "the" to a word, and "and", "with", "as" or "for" with or without it. */
export const ARTICLE = /^(?:[وبكف]?ال|لل)(?=..)/;
export const PARTICLE = /^[وبكفل](?=...)/;

/** @param {string} word */
const isAscii = (word) => /^\w*$/.test(word);

/**
 * A word in its plainest letters. It keeps its case, which marks the parts of an identifier.
 * @param {string} word
 */
export function withoutMarks(word) {
  return isAscii(word) ? word : word.normalize("NFKD").replace(OPTIONAL, "").normalize("NFC");
}

/**
 * A word in lower case, with a stand-in for each letter that Unicode does not take apart.
 * @param {string} word
 */
export function lower(word) {
  return word.toLowerCase().replace(/\W/g, (letter) => STAND_INS[letter] ?? letter);
}

// Looks words up in the index, and guesses from it which pages answer them best.

import { followerBit, readPostings } from "./index.js";
import { singular, worth } from "./query.js";

/** A page is listed if it has this much of the weight of words that the best page has. */
const LEAST_COVERAGE = 0.8;

/** What a demo's source is worth beside prose. */
export const IN_SOURCE = 0.55;

/**
 * @typedef {import("./index.js").Posting & { worth: number }} Hit
 * @typedef {import("./query.js").Word & { hits: Map<number, Hit> }} FoundWord With its hit in each page.
 * @typedef {{ page: number, score: number, isSource: boolean, hasAll: boolean, hasPhrase: boolean }} Candidate
 */

/**
 * @param {import("./index.js").Index} index
 * @param {import("./query.js").Word} word
 * @returns {Promise<FoundWord>}
 */
export async function lookUp(index, word) {
  const one = singular(word.term);
  const [{ count }, ...rows] = await Promise.all([
    index.manifest(),
    index.rows("terms", word.term, word.isPrefix),
    one ? index.rows("terms", one, false) : [],
  ]);
  /** @type {Map<number, Hit>} */
  const hits = new Map();
  for (const [term, digits] of rows.flat()) {
    const value = worth(word, term);
    for (const posting of readPostings(digits)) {
      const hit = { ...posting, worth: value };
      const other = hits.get(hit.page);
      hits.set(hit.page, other ? merge(hit, other) : hit);
    }
  }
  return { ...word, weight: Math.log(1 + count / (hits.size || 1)), hits };
}

/**
 * One page's hit for two terms that match the same word.
 * @param {Hit[]} both
 */
function merge(...both) {
  const [better, worse] = both.sort((a, b) => b.worth - a.worth);
  if (worse.worth < 0.8 * better.worth) return better;
  better.doublings = Math.max(better.doublings, worse.doublings);
  better.isInTitle ||= worse.isInTitle;
  better.sections |= worse.sections;
  better.followers |= worse.followers;
  better.headings |= worse.headings;
  return better;
}

/**
 * @param {FoundWord[]} words
 * @param {number} page
 */
function judge(words, page) {
  let [score, coverage, pairs, sections, headings] = [0, 0, 0, -1, -1];
  let [isTitle, isSource] = [true, false];
  const total = words.reduce((sum, { weight }) => sum + weight, 0);
  for (const [at, { hits, weight }] of words.entries()) {
    const hit = hits.get(page);
    sections &= hit?.sections ?? 0;
    headings &= hit?.headings ?? 0;
    isTitle &&= hit?.isInTitle ?? false;
    if (!hit) continue;
    isSource = hit.isInSource;
    coverage += weight / total;
    const place = hit.isInTitle ? 1 : hit.headings ? 0.7 : 0;
    score += (weight / total) * hit.worth * (1 + hit.doublings / 6 + place);
    const next = words[at + 1];
    const shared = hit.sections & (next?.hits.get(page)?.sections ?? 0);
    if (shared && hit.followers & followerBit(next.term)) pairs++;
  }
  const run = words.length > 1 ? pairs / (words.length - 1) : 0;
  score *= 1 + (sections ? 0.3 : 0) + run ** 2 + (isTitle || headings ? 0.7 : 0);
  score *= coverage * (isSource ? IN_SOURCE : 1);
  const hasAll = words.every(({ hits }) => hits.has(page));
  return { page, score, coverage, isSource, hasAll, hasPhrase: run === 1 };
}

/**
 * The pages that hold all of the words or the most of them, the likeliest first.
 * @param {FoundWord[]} words
 * @returns {Candidate[]}
 */
export function rankPages(words) {
  const pages = new Set(words.flatMap(({ hits }) => [...hits.keys()]));
  const judged = [...pages].map((page) => judge(words, page));
  const best = judged.reduce((most, { coverage }) => Math.max(most, coverage), 0);
  return judged
    .filter(({ coverage }) => coverage >= LEAST_COVERAGE * best)
    .sort((a, b) => b.score - a.score || a.page - b.page);
}

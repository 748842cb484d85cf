// Scores a page's sections against a query, from their real text.

import { findMatches } from "./matches.js";

/** The words in a usual section. In a longer one, it takes more mentions to earn the same. */
const USUAL_LENGTH = 250;

/** What a mention in a listing, and a word that only the page's title has, are worth beside prose. */
const IN_LISTING = 0.5;
const IN_TITLE = 0.4;

/** A description only promises what one of the page's sections explains. */
const IN_DESCRIPTION = 0.7;

/** What each kind of evidence adds. A section that merely holds every word scores 1. */
const FOR_MENTIONS = 1.2;
const FOR_HEADING_WORDS = 0.8;
const FOR_PHRASE = 2;
const FOR_WHOLE_HEADING = 2;

/** @typedef {import("./matches.js").Match} Match */

/** @param {Match[]} matches */
const bestWorth = (matches) => matches.reduce((most, { worth }) => Math.max(most, worth), 0);

/** @param {Match[]} run */
const leastWorth = (run) => Math.min(...run.map(({ worth }) => worth));

/**
 * @param {import("./page.js").Section} section
 * @param {import("./query.js").Word[]} words
 * @param {Match[]} inTitle
 */
function score({ heading, body, isDescription }, words, inTitle) {
  const [inHeading, inBody] = [findMatches(heading, words), findMatches(body, words)];
  if (inHeading.all.length + inBody.all.length === 0) return 0;
  /** @param {Match} match */
  const place = ({ start }) => (body.isInListing(start) ? IN_LISTING : 1);
  /** @param {number} count Each mention adds less than the one before, up to 1 in all. */
  const saturate = (count) => count / (count + 1.2 + (0.5 * body.tokens.length) / USUAL_LENGTH);
  const total = words.reduce((sum, { weight }) => sum + weight, 0);

  let [sum, coverage, headed] = [0, 0, 1];
  for (const [at, { weight }] of words.entries()) {
    const [above, within, title] = [inHeading.all, inBody.all, inTitle].map((matches) =>
      matches.filter(({ word }) => word === at),
    );
    const presence = Math.max(bestWorth(above), bestWorth(within), IN_TITLE * bestWorth(title));
    const mentions = within.reduce((count, match) => count + match.worth ** 2 * place(match), 0);
    const evidence = FOR_MENTIONS * saturate(mentions) + FOR_HEADING_WORDS * bestWorth(above);
    sum += (weight / total) * (presence + evidence);
    coverage += (weight / total) * Math.min(1, 2 * presence);
    headed = Math.min(headed, bestWorth(above));
  }

  // The fewer other words a heading has, the more surely it is the one that was meant.
  const fit = Math.min(1, words.length / heading.tokens.length);
  sum += FOR_WHOLE_HEADING * headed * (0.3 + 0.7 * fit);
  if (words.length > 1) {
    /** @param {Match[][]} runs */
    const share = ([run]) => (run ? (run.length - 1) / (words.length - 1) : 0) ** 2;
    /** @param {Match[][]} runs */
    const exactness = (runs) => runs.reduce((most, run) => Math.max(most, leastWorth(run)), 0);
    const repeats = inBody.runs.reduce((count, run) => count + leastWorth(run) * place(run[0]), 0);
    const inText = share(inBody.runs) * exactness(inBody.runs) * (0.7 + 0.6 * saturate(repeats));
    const above = 1.3 * share(inHeading.runs) * exactness(inHeading.runs);
    sum += FOR_PHRASE * Math.max(inText, above);
  }
  return sum * coverage * (isDescription && headed === 0 ? IN_DESCRIPTION : 1);
}

/**
 * The sections that hold any of the words, the best first.
 * @param {import("./page.js").Section[]} sections
 * @param {import("./query.js").Word[]} words
 */
export function rankSections(sections, words) {
  const inTitle = findMatches(sections[0].heading, words).all;
  const scored = sections.map((section) => ({ section, score: score(section, words, inTitle) }));
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
}

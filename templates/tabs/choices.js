// The labels that the reader has chosen, latest first. A choice of language and a choice of system
// are both kept, since each set takes the latest label that it has.

const KEY = "playdoc.tabs.1";
const MOST = 20;

/** @returns {string[]} */
function stored() {
  try {
    const labels = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return Array.isArray(labels) ? labels : [];
  } catch {
    // Storage is blocked or holds something else, so nothing was chosen.
    return [];
  }
}

export const choices = stored();

/** @param {string} label */
export function remember(label) {
  /** @param {string[]} labels */
  const withLatest = (labels) => [...new Set([label, ...labels])].slice(0, MOST);
  choices.splice(0, Infinity, ...withLatest(choices));
  try {
    // Another page may have stored a choice since this one loaded.
    localStorage.setItem(KEY, JSON.stringify(withLatest(stored())));
  } catch {
    // Storage is blocked, so the choice lasts for this page alone.
  }
}

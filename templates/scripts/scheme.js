// The reader's choice of light or dark. With none stored, the page follows the system.

const KEY = "playdoc.scheme.1";

/** @param {string | null} scheme */
function apply(scheme) {
  const { dataset } = document.documentElement;
  if (scheme === "light" || scheme === "dark") dataset.theme = scheme;
  else delete dataset.theme;
}

export function restoreScheme() {
  try {
    apply(localStorage.getItem(KEY));
  } catch {
    // Storage is blocked, so nothing was stored.
  }
}

/** @param {string | null} scheme */
export function chooseScheme(scheme) {
  apply(scheme);
  try {
    if (scheme) localStorage.setItem(KEY, scheme);
    else localStorage.removeItem(KEY);
  } catch {
    // Storage is blocked, so the choice lasts for this page alone.
  }
}

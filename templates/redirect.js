// Follows a redirect with the query and fragment, which a refresh tag would drop. A book may also
// send single sections elsewhere, from a page that is still there.

const { target, moved = "{}" } = document.currentScript?.dataset ?? {};
/** @type {[string, string][]} */
const sections = Object.entries(JSON.parse(moved));

function follow() {
  const section = sections.find(([id]) => new URL(`#${id}`, location.href).hash === location.hash);
  const address = section?.[1] ?? target;
  if (!address) return;
  const url = new URL(address, location.href);
  url.search ||= location.search;
  if (!section) url.hash ||= location.hash;
  location.replace(url);
}

follow();
addEventListener("hashchange", follow);

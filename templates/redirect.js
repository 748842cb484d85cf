// Follows a redirect with the query and fragment, which a refresh tag would drop.

const target = document.currentScript?.dataset.target;
if (target) location.replace(target + location.search + location.hash);

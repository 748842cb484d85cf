// The site's menu and the table of contents, which on a narrow screen are popovers.

/**
 * Scrolls a list, and never the page, to show one of its links.
 * @param {HTMLElement} list
 * @param {Element | null} link
 */
export function reveal(list, link) {
  if (!link) return;
  const outer = list.getBoundingClientRect();
  const inner = link.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}

export function prepareMenus() {
  for (const id of ["pd-menu", "pd-toc"]) {
    const list = document.getElementById(id);
    if (!list) continue;
    const revealCurrent = () => reveal(list, list.querySelector("[aria-current]"));
    revealCurrent();
    list.addEventListener("toggle", revealCurrent);
    list.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLAnchorElement) list.togglePopover(false);
    });
  }
}

// Runs in the page that holds the whole site, to make it ready for a PDF.

const html = document.documentElement;
const root = new URL(html.dataset.root ?? "./", location.href);

/**
 * Where a link to the local server leads once the site is published, if the site has an address.
 * @param {URL} url
 */
function published(url) {
  const base = html.dataset.baseUrl;
  if (!base) return undefined;
  const rest = url.search + url.hash;
  const isWithin = url.pathname.startsWith(root.pathname);
  const path = isWithin ? `./${url.pathname.slice(root.pathname.length)}` : url.pathname;
  return new URL(path + rest, base).href;
}

/** @param {Element} link */
const written = (link) => link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "";

Object.assign(window, {
  playdocPdf: {
    async missingImages() {
      await document.fonts.ready;
      const failed = [...document.images].filter((image) => image.src && !image.naturalWidth);
      const named = failed.filter((image) => !image.complete || !/\.svg\b/.test(image.src));
      return [...new Set(named.map((image) => image.src.replace(root.href, "")))];
    },

    /**
     * Sets the paper and the links, and gives the number of links that had to become plain text.
     * @param {string} paper
     */
    prepare(paper) {
      html.classList.add("pd-pdf");
      const style = document.createElement("style");
      style.textContent = `@page { size: ${paper} }`;
      document.head.append(style);
      // The numbers take their room now, so that the contents are as long in both printings.
      for (const link of document.querySelectorAll(".pd-print-contents a")) {
        link.appendChild(document.createElement("span")).className = "pd-page-number";
      }
      let unlinked = 0;
      for (const link of document.querySelectorAll(":is(a, area)[*|href]")) {
        if (written(link).startsWith("#") || !URL.canParse(written(link), location.href)) continue;
        const url = new URL(written(link), location.href);
        if (url.origin !== location.origin) continue;
        const address = published(url);
        link.removeAttribute("href");
        link.removeAttribute("xlink:href");
        if (address) link.setAttribute("href", address);
        else if (link.checkVisibility() && !link.closest(".pd-screen")) unlinked += 1;
      }
      return unlinked;
    },

    /** @param {Record<string, number>} pages The page on which each id lies. */
    number(pages) {
      for (const link of document.querySelectorAll(".pd-print-contents a")) {
        const page = pages[decodeURIComponent(written(link).slice(1))];
        link.querySelector(".pd-page-number")?.append(String(page ?? ""));
      }
    },
  },
});

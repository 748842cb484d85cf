// Makes a page lose nothing on paper, where no one can open a `<details>` or scroll sideways.

/** A table that needs more than this many ems would be too small to read, so its words break instead. */
const WIDEST = 90;

export function prepareForPrinting() {
  addEventListener("beforeprint", () => {
    for (const details of document.querySelectorAll(".pd-prose details:not([open])")) {
      details.toggleAttribute("open");
      addEventListener("afterprint", () => details.removeAttribute("open"), { once: true });
    }
    // The paper's width is not known yet, so print.css is told how many ems each one needs.
    const all = /** @type {HTMLElement[]} */ ([
      ...document.querySelectorAll(".pd-prose table, :is(.math, .m-pieces, .m-wide) > math"),
    ]);
    for (const element of all) element.classList.add("pd-narrowest");
    const needs = all.map((it) => it.scrollWidth / parseFloat(getComputedStyle(it).fontSize));
    all.forEach((element, index) => {
      const ems = needs[index] ?? 0;
      element.classList.remove("pd-narrowest");
      element.classList.toggle("pd-fitted", ems < WIDEST);
      element.style.setProperty("--pd-ems", `${ems}`);
    });
  });
}

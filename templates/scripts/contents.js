// Marks, in the table of contents, the section that the reader is in.

import { reveal } from "./menus.js";

/** A section is being read once its heading is above this share of the window's height. */
const READING_LINE = 0.25;

export function followContents() {
  const list = document.getElementById("pd-toc");
  if (!list) return;
  const sections = [...list.querySelectorAll("a")].map((link) => ({
    link,
    heading: document.getElementById(decodeURIComponent(link.hash.slice(1))),
  }));
  /** @param {(typeof sections)[number]} section */
  const top = ({ heading }) => heading?.getBoundingClientRect().top ?? Infinity;

  const mark = () => {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    // The last headings may never reach the line, so at the end all that are in view count.
    const line = atEnd ? innerHeight : innerHeight * READING_LINE;
    const passed = sections.filter((section) => top(section) < line);
    const target = passed.find((section) => section.link.hash === location.hash);
    const current = target && top(target) >= 0 ? target : passed.at(-1);
    if (current?.link.hasAttribute("aria-current")) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.link.setAttribute("aria-current", "location");
    reveal(list, current?.link ?? null);
  };
  for (const event of ["scroll", "resize", "hashchange"]) addEventListener(event, mark);
  mark();
}

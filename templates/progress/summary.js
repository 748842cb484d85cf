// Sums the reader's progress up on the home page, and offers to clear it.

import { progress } from "./shared.js";

const { update, views } = progress;

/** @param {string} selector */
const all = (selector) => /** @type {any[]} */ ([...document.querySelectorAll(selector)]);

for (const summary of all("#pd-progress")) {
  views.push((record) => sumUp(summary, record));
  update();
}

for (const button of all("#pd-progress button")) {
  button.addEventListener("click", () => confirm(button.dataset.confirm) && update(() => ({})));
}

/**
 * @param {HTMLElement} summary
 * @param {import("./progress.js").ProgressRecord} record
 */
function sumUp(summary, record) {
  const lessons = summary.dataset.lessons?.split(" ") ?? [];
  const open = lessons.filter((id) => record[id] !== true);
  const lists = Object.values(record).filter(Array.isArray);
  /** @type {Record<string, number>} */
  const counts = { lessons: lessons.length - open.length, goals: lists.flat().length };
  for (const label of all("#pd-progress [data-count]")) {
    const { count, text } = label.dataset;
    label.textContent = text.replace("{count}", counts[count]);
    label.hidden = count === "goals" && counts.goals === 0;
  }
  for (const bar of all("#pd-progress progress")) bar.value = counts.lessons;
  for (const link of all("#pd-progress a")) {
    // The home page lies at the site's root, so a lesson's id is its URL.
    link.href = `./${open[0] ?? ""}`;
    link.hidden = open.length === 0;
    for (const lesson of all(".pd-syllabus a")) {
      if (counts.lessons > 0 && lesson.href === link.href)
        lesson.setAttribute("aria-current", "step");
      else lesson.removeAttribute("aria-current");
    }
  }
  // Once shown it stays, so that the button that clears it keeps the focus.
  if (counts.lessons + counts.goals > 0) summary.hidden = false;
}

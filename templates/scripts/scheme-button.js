// The button that flips between light and dark.

import { chooseScheme, restoreScheme } from "./scheme.js";

export function bindSchemeButton() {
  const button = document.getElementById("pd-scheme");
  if (!button) return;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemScheme = () => (system.matches ? "dark" : "light");
  const isDark = () => (document.documentElement.dataset.theme ?? systemScheme()) === "dark";
  const show = () => button.setAttribute("aria-pressed", String(isDark()));
  button.addEventListener("click", () => {
    const scheme = isDark() ? "light" : "dark";
    // Flipping back to the system's scheme means following the system again.
    chooseScheme(scheme === systemScheme() ? null : scheme);
    show();
  });
  system.addEventListener("change", show);
  // Another tab, or a page reached by Back, may have missed a change.
  for (const event of ["storage", "pageshow"]) {
    addEventListener(event, () => {
      restoreScheme();
      show();
    });
  }
  show();
}

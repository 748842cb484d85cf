// The buttons of a listing: copy its code, and show its hidden lines.

const COPY = "M9 9h10v11H9zM6 15H5V4h10v2";
const EYE = "M3 12s3.5-6 9-6 9 6 9 6-3.5 6-9 6-9-6-9-6m11 0a2 2 0 1 1-4 0 2 2 0 0 1 4 0";

/** How long "Copied" stays, in milliseconds. */
const NOTICE = 2000;

/**
 * @param {string} icon An SVG path.
 * @param {string} label
 */
function button(icon, label = "") {
  const element = document.createElement("button");
  Object.assign(element, { type: "button", className: "pd-tool", title: label, ariaLabel: label });
  element.innerHTML = `<svg class="pd-icon" viewBox="0 0 24 24" width="18" height="18" aria-hidden="true"><path d="${icon}"/></svg>`;
  return element;
}

/**
 * The code as it would be saved: without a diff's removed lines, or lines that are hidden. Of a
 * stage's change it is only the new code.
 * @param {Element} code
 */
function textOf(code) {
  const lines = [...code.querySelectorAll(".l:not(.del, .gap, .same)")];
  if (lines.length === 0) return code.textContent ?? "";
  const shown = lines.filter((line) => getComputedStyle(line).display !== "none");
  return shown.map((line) => line.textContent).join("");
}

/**
 * Selects what the button would have copied.
 * @param {Element} code
 */
function select(code) {
  const added = code.querySelectorAll("ins");
  const [first, last] = [added[0] ?? code, added[added.length - 1] ?? code];
  getSelection()?.setBaseAndExtent(first, 0, last, last.childNodes.length);
}

/** @param {DOMStringMap} strings */
export function addCopyButtons(strings) {
  for (const listing of document.querySelectorAll(".listing")) {
    const code = listing.querySelector("pre");
    // A change that only removes lines has nothing to copy.
    if (!code || listing.matches('[data-change="remove"]')) continue;
    const tools = Object.assign(document.createElement("div"), { className: "pd-listing-tools" });
    const status = Object.assign(document.createElement("span"), { role: "status" });
    tools.append(status);

    if (code.querySelector(".boring")) {
      const show = button(EYE, strings.showHidden);
      show.ariaPressed = "false";
      show.onclick = () => (show.ariaPressed = String(listing.classList.toggle("pd-whole")));
      tools.append(show);
    }

    const copy = button(COPY, strings.copy);
    let timer = 0;
    copy.onclick = async () => {
      try {
        // With no final line end, a pasted command waits to be run.
        const edited = listing.querySelector("textarea")?.value;
        const text = edited ?? listing.getAttribute("data-commands") ?? textOf(code);
        await navigator.clipboard.writeText(text.replace(/\n$/, ""));
        status.textContent = strings.copied ?? "";
      } catch {
        // A page served over plain HTTP has no clipboard.
        select(code);
        status.textContent = strings.copyByHand ?? "";
      }
      clearTimeout(timer);
      timer = window.setTimeout(() => status.replaceChildren(), NOTICE);
    };
    tools.append(copy);
    code.before(tools);
  }
}

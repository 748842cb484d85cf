// The script of the page that holds the whole site.

import { prepareForPrinting } from "../scripts/print.js";

prepareForPrinting();
const button = document.getElementById("pd-print");
button?.removeAttribute("hidden");
button?.addEventListener("click", () => window.print());

// Runs before the first paint, so that the reader's chosen colours never flash.

import { restoreScheme } from "./scripts/scheme.js";

document.documentElement.classList.add("pd-js");
restoreScheme();

// The conveniences of every page. The page reads and navigates without any of them.

import { followContents } from "./scripts/contents.js";
import { addCopyButtons } from "./scripts/copy.js";
import { prepareMenus } from "./scripts/menus.js";
import { prepareForPrinting } from "./scripts/print.js";
import { makeScrollersFocusable } from "./scripts/scrollers.js";
import { bindSchemeButton } from "./scripts/scheme-button.js";
import { bindSearchButton } from "./scripts/search-button.js";

bindSchemeButton();
bindSearchButton();
prepareMenus();
followContents();
addCopyButtons(document.currentScript?.dataset ?? {});
makeScrollersFocusable();
prepareForPrinting();

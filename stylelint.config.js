// Holds the stylesheets to the oldest browsers, which .browserslistrc names.

import { CSS_FUNCTIONS } from "./scripts/too-new.js";

/** A browser that ignores one of these still shows a page that reads and works as it should. */
const REFINEMENTS = [
  "at-rules.media.scripting",
  "at-rules.page",
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.align-content.flex_context.safe_unsafe",
  "properties.box-decoration-break",
  "properties.content-visibility",
  "properties.field-sizing",
  "properties.forced-color-adjust",
  "properties.hyphenate-limit-chars",
  "properties.math-shift",
  "properties.orphans",
  "properties.paint-order",
  "properties.scrollbar-gutter",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "properties.widows",
  "selectors.marker",
];

const compat = (...features) => [true, { allow: { features: [...REFINEMENTS, ...features] } }];

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": compat(),
    "function-disallowed-list": CSS_FUNCTIONS,
    "max-nesting-depth": 0,
  },
  overrides: [
    {
      // The build rewrites the pairs and the nested rules of these.
      files: ["templates/**"],
      rules: {
        "function-disallowed-list": CSS_FUNCTIONS.filter((name) => name !== "light-dark"),
        "max-nesting-depth": null,
      },
    },
    {
      // The drawers name this selector within `:is()`, and have a class to stand in for it.
      files: ["templates/styles/menus.css"],
      rules: { "plugin/browser-compat": compat("selectors.popover-open") },
    },
  ],
};

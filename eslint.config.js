import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { METHODS, STATIC_MEMBERS } from "./scripts/too-new.js";

export default [
  {
    ignores: [
      "**/target/",
      "**/public/",
      "**/.playdoc/",
      "site-tests/fixtures/release-*/",
      "site-tests/diagnostics/",
    ],
  },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // These scripts run in readers' browsers, of which .browserslistrc names the oldest.
    files: ["templates/**/*.js", "src/**/*.js", "demos/**/*.js"],
    // This one runs in the author's Chromium.
    ignores: ["src/pdf/page.js"],
    plugins: { compat },
    settings: { lintAllEsApis: true },
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...STATIC_MEMBERS],
      "no-restricted-syntax": [
        "error",
        {
          selector: `CallExpression[optional=false] > MemberExpression.callee > Identifier.property[name=/^(${METHODS.join("|")})$/]`,
          message: "The oldest browsers lack this method: call it with ?.() and do without it",
        },
      ],
    },
  },
  {
    // Before Firefox 127 the attempt throws, and the link is in the address bar all the same.
    files: ["templates/arena/run/link.js"],
    settings: { polyfills: ["ClipboardItem"] },
  },
  {
    files: ["src/scaffold/sketch/*.js", "docs/demos/**/*.js"],
    languageOptions: { globals: { playdoc: "readonly" } },
  },
  {
    files: ["src/demo/arena/bindings.js"],
    languageOptions: { sourceType: "script" },
  },
  {
    // Tests run in Node, and hand functions to the browser to run there.
    files: ["site-tests/**", "scripts/**", "*.js"],
    languageOptions: { globals: globals.node },
  },
];

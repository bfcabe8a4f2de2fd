import { createRequire } from "node:module";

import css from "@eslint/css";
import js from "@eslint/js";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";
import globals from "globals";

const { api } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST_IOS = Math.min(
  ...browserslist()
    .filter((browser) => browser.startsWith("ios_saf"))
    .map((browser) => parseFloat(browser.split(" ")[1])),
);
const message = `iOS ${OLDEST_IOS} lacks this.`;
const unlisted = `iOS ${OLDEST_IOS} may lack this. See the lists in eslint.config.js.`;

const isInOldestIos = ({ __compat }) =>
  [__compat.support.safari_ios]
    .flat()
    .some((since) => !since.prefix && parseFloat(since.version_added) <= OLDEST_IOS);

/** The members of an interface that are too new, by MDN's tables. */
const newerMembers = (name) =>
  Object.keys(api[name]).filter((key) => key !== "__compat" && !isInOldestIos(api[name][key]));

// The compat plugin would miss `element.showPopover()` and `URL.canParse()`.
const newerProperties = [
  ...["Element", "HTMLElement", "HTMLDialogElement"]
    .flatMap(newerMembers)
    .map((property) => ({ property })),
  ...["AbortSignal", "Document", "Response", "URL"].flatMap((name) =>
    newerMembers(name).map((key) => ({
      object: name === "Document" ? "document" : name,
      property: key.replace("_static", ""),
    })),
  ),
];

// CI runs only current browsers, so support for the oldest rests on these rules.
// Add to these only what caniuse.com shows in every browser of the browserslist.
const CSS_FUNCTIONS = `attr blur brightness calc clamp color-mix counter cubic-bezier drop-shadow
  env format grayscale hsl inset max min minmax polygon repeat rgb rotate[XY]? scale[XY]? steps
  translate[XY]? var (repeating-)?(conic|linear|radial)-gradient`.split(/\s+/);
const CSS_UNITS = "ch cq[bhiw] deg [dls]?v[hw] em fr m?s px rem turn vmax vmin".split(" ");

const scripts = {
  files: ["**/*.js"],
  languageOptions: { globals: globals.browser },
  rules: { ...js.configs.recommended.rules, eqeqeq: "error", "prefer-const": "error" },
};

const buildScripts = { files: ["scripts/*.js"], languageOptions: { globals: globals.node } };

// The methods of arrays, strings and the like are held to ES2023 by `lib` in tsconfig.json.
const pageScripts = {
  files: ["static/**/*.js"],
  plugins: { compat },
  languageOptions: { ecmaVersion: 2022 },
  // An iPhone has these only from iOS 16.4, some on its Home Screen alone, and each use allows for that.
  settings: {
    lintAllEsApis: true,
    polyfills: ["Notification", "navigator.setAppBadge", "navigator.wakeLock"],
  },
  rules: {
    "compat/compat": "error",
    "no-restricted-syntax": ["error", { selector: "StaticBlock", message }],
    "no-restricted-properties": [
      "error",
      ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
        property,
        message: "Players' text must stay text.",
      })),
      ...newerProperties.map((property) => ({ ...property, message })),
    ],
  },
};

const workerScripts = {
  files: ["static/js/worker.js"],
  languageOptions: {
    sourceType: "script",
    globals: { ...globals.serviceworker, site: "readonly" },
  },
};

// Safari 16.2 was the last release of 2022, so it has all of that year's Baseline.
const styles = {
  files: ["static/**/*.css"],
  plugins: { css },
  language: "css/css",
  languageOptions: {
    customSyntax: {
      parseContext: {
        // Otherwise the values of custom properties, which hold every colour, go unread.
        default() {
          this.parseCustomProperty = true;
          return this.StyleSheet();
        },
      },
    },
  },
  rules: {
    "css/use-baseline": [
      "error",
      {
        available: 2022,
        // Later than that Baseline, but in every browser of the browserslist.
        allowAtRules: ["container"],
        allowFunctions: ["color-mix"],
        allowSelectors: ["has"],
        allowUnits: ["cqb", "cqi"],
        allowProperties: [
          ...["container-type", "mask", "mask-composite", "outline", "overscroll-behavior"],
          // Nothing is lost where these are ignored. `user-select` needs its -webkit- twin.
          ...["accent-color", "field-sizing", "forced-color-adjust", "resize"],
          ...["scrollbar-width", "text-wrap", "user-select"],
        ],
      },
    ],
    // What that rule does not see: nesting without `&`, `(width > 1px)`, `not (hover)`,
    // `safe center`, and whatever is inside a custom property or a function.
    "no-restricted-syntax": [
      "error",
      { selector: "Rule :matches(Rule, Atrule)", message },
      { selector: "Atrule[name=media] FeatureRange", message },
      { selector: "Atrule[name=media] Condition > Identifier[name=/^(not|or)$/]", message },
      { selector: "Declaration Identifier[name=safe]", message },
      { selector: "Function[name=/^(rgb|hsl)$/] > Identifier[name=from]", message },
      { selector: `Function[name!=/^(${CSS_FUNCTIONS.join("|")})$/]`, message: unlisted },
      { selector: `Dimension[unit!=/^(${CSS_UNITS.join("|")})$/]`, message: unlisted },
    ],
  },
};

export default [
  { ignores: [".venv/", "static/bundles/", "static/messages/"] },
  scripts,
  buildScripts,
  pageScripts,
  workerScripts,
  styles,
];

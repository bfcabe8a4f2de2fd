// The options sheet, whose controls the browser remembers by name, and the buttons that take its
// options. A form's fields and its label are written together, so that it sends only what it says.

import { all, byId, make, setText } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { showPracticeRecords } from "../lib/practice.js";
import { settings } from "../lib/settings.js";
import { load, onSavedElsewhere, save } from "../lib/storage.js";
import { guardTaps } from "../lib/tap-guard.js";

/** @typedef {Record<string, string>} Choices */

/**
 * @typedef {object} Effect
 * @property {string} label
 * @property {[name: string, value: string]} field
 * @property {string[]} [covers] Fields that go without saying beside this one.
 */

/** @type {Effect} */
const HARD = { label: "Hard mode", field: ["hard", "true"] };

/**
 * What each option does to a form whose `data-takes` names it, or false for nothing. A new option
 * needs an entry here, its controls in home/options.html, and its name on those forms.
 * @type {Record<string, (choices: Choices) => Effect | false>}
 */
const OPTIONS = {
  rules: ({ rules }) => rules === "colours" && { label: "Colour clues", field: ["rules", rules] },
  opponent({ opponent, par, level }) {
    if (opponent === "level")
      return { label: `Computer · level ${level}`, field: ["level", level] };
    if (opponent === "par") return { label: `Computer · fixed par ${par}`, field: ["par", par] };
    const [even] = all("[data-par]", sheet);
    return { label: `Computer · par ${even.dataset.par}`, field: ["par", "auto"] };
  },
  rated: ({ rated }) =>
    Boolean(rated) && {
      label: "Rated",
      field: ["rated", rated],
      covers: ["equal_turns", "secrets"],
    },
  equal_turns: ({ equal_turns }) =>
    Boolean(equal_turns) && { label: "Equal turns", field: ["equal_turns", equal_turns] },
  secrets: ({ secrets }) =>
    Boolean(secrets) && { label: "Common secrets", field: ["secrets", secrets] },
  clock({ clock, days }) {
    if (clock === "slow")
      return { label: `${plural(Number(days), "day")} a move`, field: ["days", days] };
    const { label = "" } = all("[name=clock]:checked", sheet)[0].dataset;
    return Boolean(clock) && { label, field: ["clock", clock] };
  },
  hardMode: () => settings().hardMode && HARD,
  hardPractice: () => settings().hardPractice && HARD,
};

const form = byId("choices", HTMLFormElement);
const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all("[name]", form));
const sheet = byId("options");

/** @param {string} [text] As in `rules=counts`. */
function pairsIn(text) {
  return Object.fromEntries(new URLSearchParams(text));
}

/**
 * @param {Choices} choices
 * @param {string} [text] As in `rules=counts`.
 */
function includes(choices, text) {
  return Object.entries(pairsIn(text)).every(([name, value]) => choices[name] === value);
}

/**
 * Does nothing unless the control offers that value.
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {unknown} value
 */
function choose(control, value) {
  if (control instanceof HTMLInputElement) control.checked ||= control.value === value;
  else for (const option of control.options) option.selected ||= option.value === value;
}

/** @returns {Choices} */
function read() {
  return /** @type {Choices} */ (Object.fromEntries(new FormData(form)));
}

/**
 * Sets the sheet to what is remembered. A choice that another rules out gives way to the first that
 * is possible, and one that another implies is ticked, but what was chosen is not forgotten.
 * @returns {Choices} Always ones that the sheet offers, and that go together.
 */
function restoreChoices() {
  const stored = load("options");
  form.reset();
  for (const control of controls) {
    control.disabled = false;
    choose(control, stored[control.name]);
  }
  const wanted = read();
  for (const control of controls) control.disabled = !includes(wanted, control.dataset.needs);
  for (const control of controls.filter(({ type }) => type === "radio")) {
    if (!control.disabled && !(control.name in read())) choose(control, control.value);
  }
  const implied = controls.filter(
    ({ dataset: { impliedBy } }) => impliedBy && includes(wanted, impliedBy),
  );
  for (const control of implied) choose(control, control.value);
  const choices = read();
  // Last, because a form does not give the value of a disabled control.
  for (const control of implied) control.disabled = true;
  return choices;
}

/** Saves each choice as it is made. */
function rememberChoices() {
  for (const control of controls) {
    control.addEventListener("change", () => {
      const change = { ...pairsIn(control.dataset.picks), [control.name]: read()[control.name] };
      save("options", { ...load("options"), ...change });
    });
  }
}

/** @returns {string} All that the buttons now say. */
export function applyOptions() {
  const choices = restoreChoices();
  const labels = all("[data-takes]").map((form) => {
    const names = form.dataset.takes?.split(" ") ?? [];
    const chosen = names.flatMap((name) => OPTIONS[name](choices) || []);
    const covered = chosen.flatMap(({ covers = [] }) => covers);
    const effects = chosen.filter(({ field: [name] }) => !covered.includes(name));
    for (const field of all("[data-from-options]", form)) field.remove();
    for (const [name, value] of effects.map(({ field }) => field)) {
      form.append(make("input", { type: "hidden", name, value, "data-from-options": "" }));
    }
    const label = effects.map((effect) => effect.label).join(" · ");
    for (const line of all("[data-chosen]", form)) setText(line, label);
    return label;
  });
  for (const form of all("[data-takes~=rules]")) showPracticeRecords(form, choices.rules);
  return labels.join();
}

export function mountOptions() {
  let shown = applyOptions();
  rememberChoices();
  addEventListener("practice-synced", applyOptions);
  sheet.addEventListener("change", () => (shown = applyOptions()));
  onSavedElsewhere((key) => {
    if (key !== "options" && key !== "settings") return;
    const before = shown;
    shown = applyOptions();
    if (shown !== before) guardTaps(all("main")[0]);
  });
}

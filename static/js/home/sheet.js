// The controls of the options sheet, which the browser remembers by their names.

import { all, byId } from "../dom.js";
import { load, save } from "../storage.js";

/** @typedef {Record<string, string>} Choices */

const form = byId("choices", HTMLFormElement);
const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all("[name]", form));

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
export function restoreChoices() {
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
export function rememberChoices() {
  for (const control of controls) {
    control.addEventListener("change", () => {
      const change = { ...pairsIn(control.dataset.picks), [control.name]: read()[control.name] };
      save("options", { ...load("options"), ...change });
    });
  }
}

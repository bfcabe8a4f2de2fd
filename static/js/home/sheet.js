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
 * is possible, but is not forgotten.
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
  for (const control of controls) {
    const needs = Object.entries(pairsIn(control.dataset.needs));
    control.disabled = needs.some(([name, value]) => wanted[name] !== value);
  }
  for (const control of controls) {
    if (!control.disabled && !(control.name in read())) choose(control, control.value);
  }
  return read();
}

/** Saves each choice as it is made. */
export function rememberChoices() {
  for (const control of controls) {
    control.addEventListener("change", () => {
      const change = { ...pairsIn(control.dataset.picks), [control.name]: control.value };
      save("options", { ...load("options"), ...change });
    });
  }
}

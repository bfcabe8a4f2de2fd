// What the maker of a duel can still choose: its options and, in the waiting room, their name.
// The server draws a page for its game's options, so a change opens the page again.

import { all, byId, setText } from "../../lib/dom.js";
import { showRefusal } from "../../lib/errors.js";
import { Refusal, request } from "../../lib/http.js";
import { remember } from "../../lib/options.js";
import { showPracticeRecords, wordsOf } from "../../lib/practice.js";
import { gettext } from "../../lib/translation.js";
import { refresh } from "../connection.js";
import { reopen } from "../lobby.js";
import { isRemote, onChange, state, update } from "../state.js";

/** @import { Options } from "../../lib/options.js" */
/** @import { View } from "../types" */

const UNFIT = gettext("Your word does not suit these options. Pick another.");

const sheet = byId("options", HTMLDialogElement);
const form = byId("options-form", HTMLFormElement);
const nameField = /** @type {HTMLInputElement | null} */ (document.getElementById("name"));
// The options that the form can change. The view names those of `time` and "auto" differently.
const TERMS = /** @type {(keyof View)[]} */ ([
  ...all("[name]", form).map((field) => field.getAttribute("name")),
  "time_control",
  "days",
  "par_follows",
]);
let drawnFor = termsOf(state.view);
/** The name on its way, which opening the page again would cut off. It gives any objection. */
let naming = Promise.resolve("");
let nameSent = nameField?.value;

/** @param {View | null} view */
function termsOf(view) {
  return JSON.stringify(view && TERMS.map((name) => view[name]));
}

/** @returns {Options} */
function read() {
  const { time, level, par, ...rest } = Object.fromEntries(new FormData(form));
  const strength = level ? { level } : { par };
  const pace = Number(time) ? { days: time } : { clock: time };
  const chosen = Object.entries({ ...rest, ...strength, ...pace }).filter(([, text]) => text);
  // A form holds only text.
  return Object.fromEntries(
    chosen.map(([name, text]) => [name, text === "true" || Number(text) || `${text}`]),
  );
}

/** @param {Options} options */
async function apply(options) {
  sheet.close();
  const [before, drawn] = [state.view, drawnFor];
  // Its frame may come before its reply.
  drawnFor = "";
  try {
    const objection = await naming;
    /** @type {View} */
    const view = await request(`/api/games/${state.code}/options`, options);
    remember(view.mode, options);
    if (termsOf(view) !== drawn)
      return reopen(before?.you.locked && !view.you.locked ? UNFIT : objection);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    update({ message: error.message });
    refresh();
  }
  drawnFor = drawn;
}

/** A rated game has the usual length, and an Even match has no way to play with colours. */
function renderSheet() {
  const [length] = /** @type {HTMLSelectElement[]} */ (all("[name=length]", form));
  length.disabled = new FormData(form).has("rated");
  if (length.disabled) length.value = "5";
  const [even, easiest] = /** @type {HTMLInputElement[]} */ (all("[name=level]", form));
  if (!even) return;
  const rules = `${new FormData(form).get("rules")}`;
  even.disabled = rules === "colours";
  if (even.disabled && even.checked) easiest.checked = true;
  const [par] = /** @type {HTMLSelectElement[]} */ (all("[name=par]", form));
  par.hidden = !even.checked;
  // The pars that are listed are those of the game's own words.
  const words = wordsOf(Object.fromEntries(new FormData(form)));
  const areOthers = words !== wordsOf(state.view ?? {});
  if (areOthers) par.value = "auto";
  for (const option of [...par.options].slice(1)) option.disabled = areOthers;
  showPracticeRecords(form, rules, words);
}

/** @param {HTMLInputElement} field */
async function sendName(field) {
  const note = byId("name-note");
  nameSent = field.value;
  try {
    const { name } = await request("/api/me/name", { name: field.value });
    setText(note, gettext("They’ll see you as %(name)s.", { name }));
    field.ariaInvalid = "false";
    return "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    nameSent = undefined;
    showRefusal(note, error);
    field.ariaInvalid = "true";
    return error.message;
  }
}

function saveName() {
  if (nameField?.value.trim() && nameField.value !== nameSent) naming = sendName(nameField);
}

form.addEventListener("change", renderSheet);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  apply(read());
});
// What was not confirmed is dropped.
sheet.addEventListener("close", () => {
  form.reset();
  renderSheet();
});
addEventListener("practice-synced", renderSheet);
renderSheet();

for (const button of all("[data-time][aria-pressed=false]")) {
  const days = Number(button.dataset.time) || undefined;
  button.addEventListener("click", () => apply({ ...read(), clock: undefined, days }));
}

nameField?.addEventListener("blur", saveName);
nameField?.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  saveName();
});

onChange(() => {
  const { view } = state;
  // Another tab has changed them.
  if (drawnFor && termsOf(view) !== drawnFor) {
    drawnFor = "";
    reopen();
  }
  const isOpen = view?.status === "choosing" && (isRemote() ? !view.opponent : !view.you.seat);
  for (const part of all("[data-opens=options], .pace")) part.hidden = !isOpen;
  if (!isOpen) sheet.close();
});

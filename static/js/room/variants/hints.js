// The Hint button, and the hints for the coming guess. Only a game that offers them runs this.

import { byId, closest, fill, make } from "../../lib/dom.js";
import { Refusal } from "../../lib/http.js";
import { DOUBLE_TAP_MS, guardTaps } from "../../lib/tap-guard.js";
import { gettext } from "../../lib/translation.js";
import { announce } from "../announcer.js";
import { refresh, send } from "../connection.js";
import { can, onChange, screen, state, update } from "../state.js";
import { setDraft } from "../word-entry.js";
import { withLanguage } from "../word-set.js";

/** @import { Hint } from "../types" */

const SLOW_MS = 1500;

const button = byId("hint");
const panel = byId("hints");
const list = byId("hint-list");
const warning = byId("hint-warning");
const action = byId("hint-action");

let asking = false;
let hintsHeard = state.view?.hints.length ?? 0;
let turnShown = turn();

function turn() {
  return (state.view?.you.guesses.length ?? 0) + 1;
}

/** @returns {Hint[]} */
function thisTurn() {
  return state.view?.hints.filter(({ guess }) => guess === turn()) ?? [];
}

/** @param {boolean} hintsOpen */
function show(hintsOpen) {
  // The panel's buttons come and go where the guesses were a moment ago.
  guardTaps(byId("stage"), DOUBLE_TAP_MS);
  update({ hintsOpen, why: null, message: "" });
}

async function take() {
  if (asking || state.sending || !state.view) return;
  asking = true;
  const slow = setTimeout(() => update({ message: gettext("Finding a hint…") }), SLOW_MS);
  try {
    await send({ type: "hint", number: state.view.hints.length + 1 });
    show(thisTurn().length > 0);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    update({ message: error.message });
    refresh();
  } finally {
    clearTimeout(slow);
    asking = false;
    // A quick reply can come between the two taps of a double tap.
    guardTaps(byId("entry"), DOUBLE_TAP_MS);
  }
}

/** Warns before the game's first hint, and shows those already given before it takes another. */
function onHint() {
  const given = thisTurn().map(({ text }) => text);
  if (!state.view?.assisted) {
    const hadFocus = document.activeElement === button;
    show(true);
    if (hadFocus) action.focus();
    else announce(warning.textContent ?? "");
  } else if (panel.hidden && given.length) {
    guardTaps(byId("entry"), DOUBLE_TAP_MS);
    show(true);
    announce(given.join(" "));
  } else if (can("hint")) take();
  else update({ message: gettext("That is every hint for this guess.") });
}

function onAction() {
  const word = thisTurn().at(-1)?.word;
  if (!word) return take();
  const hadFocus = document.activeElement === action;
  setDraft(word);
  announce(gettext("Draft: %(word)s. Press Enter to send it.", { word: word.toUpperCase() }));
  if (hadFocus) byId("word").focus();
}

function render() {
  const { view } = state;
  if (!view) return;
  const hints = thisTurn();
  if (turn() !== turnShown) state.hintsOpen = false;
  turnShown = turn();
  // It is the view that brings a hint, since a reply can be lost and another tab can ask.
  for (const { text } of hints.filter((hint) => view.hints.indexOf(hint) >= hintsHeard)) {
    state.hintsOpen = true;
    announce(text);
  }
  hintsHeard = view.hints.length;

  const open = state.hintsOpen && !state.why && screen() === "play";
  if (!open && panel.contains(document.activeElement)) button.focus();
  panel.hidden = !open;
  warning.hidden = hints.length > 0;
  if (hints.length) action.removeAttribute("aria-describedby");
  list.hidden = hints.length === 0;
  fill(list, `${turn()}/${hints.length}`, () => {
    // Where the panel is too short for them all, the newest is the one to show.
    queueMicrotask(() => (panel.scrollTop = panel.scrollHeight));
    return hints.map(({ text }) => make("li", {}, ...withLanguage(text)));
  });
  const word = hints.at(-1)?.word?.toUpperCase();
  const offer = hints.length ? gettext("Another hint") : gettext("Take a hint");
  const label = word ? gettext("Use %(word)s", { word }) : offer;
  // In one span, as a button would space out several children.
  fill(action, label, () => [make("span", {}, ...withLanguage(label))]);
  action.hidden = !word && !can("hint");
}

button.addEventListener("click", onHint);
action.addEventListener("click", onAction);
byId("hints-close").addEventListener("click", () => show(false));
// Captured, so that the Escape that closes a reason or ends a tool does not close this as well.
document.addEventListener(
  "keydown",
  (event) => {
    const free = !state.tool && !closest(event, "dialog");
    if (event.key === "Escape" && free && !panel.hidden) show(false);
  },
  { capture: true },
);
onChange(render);
update({ hintsOpen: thisTurn().length > 0 });

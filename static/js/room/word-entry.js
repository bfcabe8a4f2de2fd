// Typing and sending a word, from the on-screen keys, the device's own, or a real keyboard of any
// layout.

import { all, byId, closest, setText } from "../lib/dom.js";
import { Refusal, request } from "../lib/http.js";
import { loadInTab, saveInTab } from "../lib/storage.js";
import { DOUBLE_TAP_MS, SURPRISE_MS } from "../lib/tap-guard.js";
import { gettext, ngettext } from "../lib/translation.js";
import { announce } from "./announcer.js";
import { refresh } from "./connection.js";
import { hasOtherLetters, isShortcut, lettersIn, lettersOfKey } from "./letters.js";
import { reopen } from "./lobby.js";
import { marksOfRow } from "./marks.js";
import { changePad, toggleNote } from "./notes.js";
import { GAP, draftPlaces, draftText, readPad, withTyped, withoutLast } from "./pad.js";
import { sendDraft } from "./sender.js";
import { isSharedDevice, onChange, screen, sides, state, update } from "./state.js";
import { askWhy, toggleWhyTool } from "./why.js";
import { ALPHABET, LANGUAGE, LANGUAGE_NAME, LENGTH, LENGTH_IN_WORDS } from "./word-set.js";
import { noteRefusal } from "./word-votes.js";

const SLOW_MS = 1500;
const ABOUT_THE_WORD = [
  "wrong_length",
  "not_a_word",
  "already_guessed",
  "ignores_clue",
  "too_rare",
];
const IME_KEY_CODE = 229;
const MASK = "•";
const OTHER_LETTERS = gettext(
  "This game is in %(language)s. Use its letters, or the keys on screen.",
  { language: LANGUAGE_NAME },
);
const TOO_RARE = gettext(
  // Translators: “Pick one for me” is the name of a button.
  "That is a real word, but too rare for this game. Try another, or Pick one for me.",
);
// A visitor will have the second seat.
const SECRET_KEY = `secret:${state.code}:${state.view?.you.seat ?? 1}`;
const WORD_SET = `${LANGUAGE}-${LENGTH}`;

const draft = byId("draft");
const field = byId("word", HTMLInputElement);
const tiles = all(".tile", draft);
const keyRows = all("#keyboard [data-row]").map((row) =>
  all("[lang]", row)
    .map((key) => key.dataset.key)
    .join(""),
);

/** Keys pressed while a word is on its way, to be played when it has landed. */
const heldBack = /** @type {string[]} */ ([]);
let composing = false;
let afterDeadKey = false;
let answerableAt = 0;
/** The letters that the field stood for when it was last read or written. */
let inField = "";

function isTyping() {
  return (screen() === "choose" || screen() === "play") && !state.reading;
}

function isMasked() {
  return isSharedDevice() && screen() === "choose" && !state.peeking;
}

/** @param {string} key A letter, "enter" or "backspace". */
export function press(key) {
  const isLetter = key.length === 1;
  if (isLetter && state.answer) state.answer(key);
  else if (isLetter && state.tool === "mark") toggleNote(key, "noted");
  else if (isLetter && state.tool === "why") askWhy(key);
  else if (!isTyping()) return;
  else if (key === "enter") submit();
  else if (state.sending) heldBack.push(key);
  else if (key === "backspace") changePad(withoutLast(state.pad));
  else if (draftText(state.pad).length === LENGTH) draft.classList.add("shake");
  else changePad(withTyped(state.pad, state.pad.typed + key));
}

/** @param {string} places Up to a word's letters, with "_" for a gap to be typed into. */
export function setDraft(places) {
  if (state.sending) return;
  state.tool = null;
  changePad(places.includes(GAP) ? { frame: places, typed: "" } : { frame: "", typed: places });
}

async function submit() {
  if (state.sending || isTooSoonToAnswer()) return;
  const { view } = state;
  const word = draftText(state.pad);
  const command =
    view?.status === "playing"
      ? { type: "guess", word, number: view.you.guesses.length + 1, seat: view.you.seat }
      : {
          type: "lock",
          word,
          seat: view?.you.seat,
          ask_if_rare: !state.question,
          terms: state.terms,
        };
  update({ sending: true, tool: null, message: "", question: "" });
  const slow = setTimeout(() => update({ message: gettext("Still sending…") }), SLOW_MS);
  let answer = null;
  let refusal = null;
  try {
    answer = await sendDraft(command);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error;
  } finally {
    clearTimeout(slow);
    update({ sending: false, message: "" });
  }
  const keys = heldBack.splice(0);
  if (refusal) refuse(refusal);
  else if (answer) keys.forEach(press);
}

/** The word is not named, since on a shared device it is masked. */
function askAboutRareWord() {
  answerableAt = performance.now() + SURPRISE_MS;
  update({
    question: gettext(
      "Few people know this word. Press Enter again to lock it, or choose another.",
    ),
  });
}

/** The second tap of a double tap answers nothing, nor does the rest of a run of taps. */
function isTooSoonToAnswer() {
  const now = performance.now();
  if (!state.question || now >= answerableAt) return false;
  answerableAt = Math.max(answerableAt, now + DOUBLE_TAP_MS);
  return true;
}

/** @param {Refusal} refusal */
export function refuse({ code, message }) {
  if (code === "rare_word") return askAboutRareWord();
  if (code === "out_of_step" && screen() === "choose") return reopen(message);
  // Only a guess is disputed, as a refused secret would hint at the one that is then chosen.
  noteRefusal(code === "not_a_word" && screen() === "play" ? draftText(state.pad) : "", message);
  update({ message: code === "too_rare" ? TOO_RARE : message });
  draft.classList.add("shake");
  if (!ABOUT_THE_WORD.includes(code)) refresh();
}

/** @param {string} text */
function paste(text) {
  const letters = lettersIn(text, ALPHABET);
  if (hasOtherLetters(text, ALPHABET)) update({ message: OTHER_LETTERS });
  else if (letters.length > LENGTH) {
    const message = ngettext(
      "A word needs %(length)s letter, and that has %(typed)s.",
      "A word needs %(length)s letters, and that has %(typed)s.",
      LENGTH,
      { length: LENGTH_IN_WORDS, typed: letters.length },
    );
    refuse(new Refusal({ code: "wrong_length", message }));
  } else if (letters.length === LENGTH) setDraft(letters);
  else for (const letter of letters) press(letter);
}

async function pickForMe() {
  try {
    const { word } = await request(`/api/words/random?game=${state.code}`);
    if (screen() !== "choose") return;
    setDraft(word);
    announce(
      isMasked()
        ? gettext("A word is picked. Press Enter to lock it.")
        : gettext("%(word)s is picked. Press Enter to lock it.", { word: word.toUpperCase() }),
    );
    if (matchMedia("(pointer: fine)").matches) field.focus();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    update({ message: error.message });
  }
}

/** @param {Event} event Whether it belongs to a dialog, or to some other text field. */
function isForSomethingElse(event) {
  const inOtherField = closest(event, "#chat, input:not(#word), textarea, select");
  return Boolean(inOtherField || byId("dock").inert || document.querySelector("dialog[open]"));
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (isShortcut(event) || event.isComposing || event.keyCode === IME_KEY_CODE) return;
  if (isForSomethingElse(event)) return;
  const letter = lettersOfKey(event, keyRows, afterDeadKey);
  if (event.key !== "Shift") afterDeadKey = event.key === "Dead";
  // Some systems put the accent on its letter only in a text field.
  if (afterDeadKey && isTyping()) field.focus({ preventScroll: true });
  if (event.key === "Escape" && state.tool) update({ tool: null });
  else if (event.key === "?") toggleWhyTool();
  else if (!isTyping() && !state.tool) return;
  else if (event.key === "Enter" && !closest(event, "button, a")) {
    if (!event.repeat) press("enter");
  } else if (letter || event.key === "Backspace") {
    // Typing takes the focus from any button, so that the Enter that follows sends the word.
    if (!state.tool) field.focus({ preventScroll: true });
    for (const key of letter ? letter : ["backspace"]) press(key);
  } else return;
  event.preventDefault();
}

/** A phone's keyboard sends no usable key events, only the field's new text. */
function onInput() {
  const behindMask = [...inField];
  const text = field.value.replaceAll(MASK, () => behindMask.shift() ?? "");
  const letters = lettersIn(text, ALPHABET);
  const message = hasOtherLetters(text, ALPHABET) ? OTHER_LETTERS : "";
  const before = inField;
  inField = letters;
  if (!state.sending && isTyping() && !state.tool && !state.answer && !state.pad.frame) {
    changePad(withTyped(state.pad, letters));
  } else {
    // A letter may have been replaced, as when N gets its tilde.
    let kept = 0;
    while (kept < before.length && before[kept] === letters[kept]) kept++;
    [...Array(before.length - kept).fill("backspace"), ...letters.slice(kept)].forEach(press);
  }
  update(message ? { message } : {});
}

function render() {
  const { pad } = state;
  const { mine } = sides();
  const places = draftPlaces(pad);
  const marks = mine && screen() === "play" ? marksOfRow(mine, pad, places) : [];
  for (const [place, tile] of tiles.entries()) {
    const letter = places[place] === GAP ? "" : places[place];
    setText(tile, letter && isMasked() ? MASK : letter);
    tile.dataset.mark = marks[place] ?? "";
    tile.toggleAttribute("data-next", place === places.indexOf(GAP));
  }
  draft.hidden = state.reading || screen() === "result";
  draft.ariaBusy = String(state.sending);
  renderField();
}

/**
 * A masked secret is never in the field, so nothing can read it out, correct it or offer to save
 * it. Nor is a phone's own keyboard raised, which would show the word among its suggestions.
 */
function renderField() {
  const mode = isMasked() ? "none" : "text";
  if (field.inputMode !== mode) field.inputMode = mode;
  field.ariaLabel = screen() === "choose" ? gettext("Your secret word") : gettext("Your guess");
  // Rewriting the field in mid-composition makes phone keyboards repeat letters.
  if (composing) return;
  inField = draftText(state.pad);
  const shown = isMasked() ? MASK.repeat(inField.length) : inField;
  if (field.value !== shown) field.value = shown;
}

export function mountEntry() {
  document.addEventListener("keydown", onKeyDown);
  document.addEventListener("paste", (event) => {
    if (isForSomethingElse(event) || !isTyping()) return;
    event.preventDefault();
    paste(event.clipboardData?.getData("text") ?? "");
  });
  field.addEventListener("input", onInput);
  field.addEventListener("compositionstart", () => (composing = true));
  field.addEventListener("compositionend", () => {
    composing = afterDeadKey = false;
    onInput();
  });
  draft.addEventListener("animationend", ({ target }) => {
    if (target === draft) draft.classList.remove("shake");
  });
  byId("clear").addEventListener("click", () => setDraft(""));
  byId("pick").addEventListener("click", pickForMe);
  onChange(render);
}

function isChoosing() {
  return !isSharedDevice() && (state.view?.can.includes("lock") ?? true);
}

/**
 * A secret that is not locked yet outlasts a visit to another page, such as the one for choosing a
 * name, but not the tab or a change of language or length. On a shared device it is never kept.
 * Call once the pad is in place.
 */
export function mountSecretDraft() {
  const [typed, typedIn = WORD_SET] = loadInTab(SECRET_KEY).split(" ");
  if (isChoosing() && typedIn === WORD_SET) state.pad = readPad({ typed });
  onChange(() => {
    // A word that is on its way may be locked by now.
    const isKept = isChoosing() && state.pad.typed && !state.sending;
    saveInTab(SECRET_KEY, isKept ? `${state.pad.typed} ${WORD_SET}` : "");
  });
}

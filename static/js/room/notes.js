// Changing the notes of the seat that is showing.

import { onSettingsChange, settings } from "../lib/settings.js";
import { onSavedElsewhere } from "../lib/storage.js";
import { gettext } from "../lib/translation.js";
import { announce } from "./announcer.js";
import { markOf, proofShown } from "./marks.js";
import { draftText, emptyPad, loadPad, savePad } from "./pad.js";
import { arrange } from "./slots.js";
import { screen, sides, state, update } from "./state.js";

/** @import { Pad } from "./types" */

/** None while words are being chosen, so that a secret is never stored with the notes. */
export function padKey() {
  const { mine, theirs } = sides();
  const choosing = !mine || state.view?.status === "choosing" || (theirs && !mine.locked);
  return choosing ? null : `notes:${state.code}:${mine.seat}`;
}

/** @type {string | null} */
let openKey = null;

/** @param {Pad} pad The page may have closed between sending a guess and hearing of it. */
export function withoutSpentDraft(pad) {
  const spent = sides().mine?.guesses.some(({ word }) => word === draftText(pad));
  return spent ? { ...pad, frame: "", typed: "" } : pad;
}

/** Call after the view or the showing seat has changed, before rendering. */
export function syncPad() {
  const key = padKey();
  if (key !== openKey || screen() !== "play") {
    Object.assign(state, { tool: null, selectedSlot: null });
  }
  if (key !== openKey) {
    openKey = key;
    state.pad = key ? withoutSpentDraft(loadPad(key)) : emptyPad();
  }
  const { mine } = sides();
  if (mine) state.pad = { ...state.pad, slots: arrange(proofShown(mine), state.pad) };
}

/** @param {Partial<Pad>} change */
export function changePad(change) {
  writePad(change);
  update({ message: "", question: "" });
}

/** @param {Partial<Pad>} change As `changePad`, without rendering. */
export function writePad(change) {
  state.pad = { ...state.pad, ...change };
  syncPad();
  if (openKey) savePad(openKey, state.pad);
}

/**
 * A letter is highlighted, crossed out or neither; the later note replaces the earlier.
 * @param {string} letter
 * @param {"noted" | "crossed"} note
 */
export function toggleNote(letter, note) {
  const { mine } = sides();
  if (!mine) return;
  const values = { letter: letter.toUpperCase() };
  const mark = markOf(mine, state.pad, letter);
  if (mark === "proven") {
    update({
      message: gettext(
        "The clues prove that %(letter)s is in the word, so it stays marked.",
        values,
      ),
    });
  } else if (mark === "absent") {
    const zero = mine.guesses.find(({ word, clue }) => clue === 0 && word.includes(letter));
    const message = zero
      ? gettext("%(word)s scored 0, so %(letter)s is not in the word.", {
          ...values,
          word: zero.word.toUpperCase(),
        })
      : gettext("The clues prove that %(letter)s is not in the word.", values);
    update({ message });
  } else {
    const noted = state.pad.noted.filter((other) => other !== letter);
    const crossed = state.pad.crossed.filter((other) => other !== letter);
    if (mark !== note) (note === "noted" ? noted : crossed).push(letter);
    state.selectedSlot = null;
    changePad({ noted, crossed });
    const [done, undone] =
      note === "noted"
        ? [
            gettext("%(letter)s highlighted.", values),
            gettext("%(letter)s no longer highlighted.", values),
          ]
        : [
            gettext("%(letter)s crossed out.", values),
            gettext("%(letter)s no longer crossed out.", values),
          ];
    announce(mark === note ? undone : done);
  }
}

onSettingsChange(() => {
  const { help } = settings();
  if (help !== state.help) Object.assign(state, { help, selectedSlot: null });
  syncPad();
  update();
});

onSavedElsewhere((key) => {
  if (key !== openKey) return;
  state.pad = loadPad(key);
  syncPad();
  update({ selectedSlot: null });
});

// Taking in a view from the server.

import { recordOf, recordPractice } from "../lib/practice.js";
import { announce } from "./announcer.js";
import { throwConfetti } from "./confetti.js";
import { changeHands } from "./cover.js";
import { syncPad, writePad } from "./notes.js";
import { draftText } from "./pad.js";
import { isSharedDevice, sides, state, update } from "./state.js";
import { news } from "./wording.js";

/** @import { View } from "./types" */

/** @param {View} view */
export function acceptView(view) {
  // Signing in can put another attempt at a daily in this one's place.
  if (view.code !== state.code) return location.replace(`/g/${view.code}`);
  const before = state.view;
  // An equal version may still bring news of presence and clocks.
  if (before && view.version < before.version) return;
  const guessedBefore = sides().mine?.guesses.length ?? 0;
  const seatBefore = sides().mine?.seat;
  Object.assign(state, { view, stoppedAt: undefined });
  if (isSharedDevice() && before && view.version > before.version) changeHands(before, view);
  syncPad();

  // The reply to a guess can be lost, so it is the view that says when the draft is spent.
  const { mine } = sides();
  const added = mine?.seat === seatBefore ? mine?.guesses.slice(guessedBefore) : [];
  if (added?.some(({ word }) => word === draftText(state.pad))) {
    writePad({ frame: "", typed: "" });
    state.message = "";
  }

  // What was said of a move would cover the result.
  if (view.result && !before?.result) state.message = "";

  if (view.verdict && !before?.result) throwConfetti(view.verdict);

  keepRecord(view);
  update();
  const line = view.version === before?.version ? "" : news(before, view);
  if (line) announce(line);
}

/** @param {View} view */
export function keepRecord(view) {
  const { code, level, rules, language, length, par, assisted, result } = view;
  const record = recordOf(view);
  if (!record || view.status !== "finished" || !result) return;
  const [won, score] = [result.winner === "you", assisted ? null : result.score];
  const outcome = {
    level,
    rules,
    language,
    length,
    won,
    score,
    assisted,
    ...(par && { record, par }),
  };
  recordPractice(code, result.reason === "draw" ? { ...outcome, drawn: true } : outcome);
}

// What a practice game's result says of its par, and of the player's record.

import { isBest, practiceSummary, recordOf, wordsOf } from "../../lib/practice.js";
import { addVariant } from "../variants.js";

/** @import { View } from "../types" */

/** @type {Record<string, string>} */
const RECORD_NAMES = { even: "Even matches", solo: "Solo games" };

/** @param {View} view */
function parNote({ status, par, puzzle, next_par }) {
  if (!par || status !== "finished") return "";
  if (puzzle) return `Par, the score to beat, was ${par}.`;
  const usual = `Par was ${par}, the computer’s usual score.`;
  if (!next_par || next_par === par) return usual;
  return `${usual} Next time it will be ${next_par < par ? "sharper" : "gentler"}, at par ${next_par}.`;
}

/** @param {View} view */
function recordNote(view) {
  const record = recordOf(view);
  const summary = record && practiceSummary(record, view.rules, wordsOf(view)).toLowerCase();
  return summary && `${RECORD_NAMES[record] ?? `Level ${record}`}: ${summary}`;
}

addVariant({
  record: (view) =>
    [
      isBest(view) && "Your best yet!",
      view.assisted && view.result?.score && "Win without hints to set a best score.",
      parNote(view),
      recordNote(view),
    ]
      .filter(Boolean)
      .join("\n"),
});

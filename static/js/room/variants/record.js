// What a practice game's result says of its par, and of the player's record.

import { isBest, practiceSummary, recordOf, wordsOf } from "../../lib/practice.js";
import { gettext } from "../../lib/translation.js";
import { addVariant } from "../variants.js";

/** @import { View } from "../types" */

/** @param {View} view */
function parNote({ status, par, puzzle, next_par }) {
  if (!par || status !== "finished") return "";
  if (puzzle) return gettext("Par, the score to beat, was %(par)s.", { par });
  const usual = gettext("Par was %(par)s, the computer’s usual score.", { par });
  if (!next_par || next_par === par) return usual;
  const next =
    next_par < par
      ? // Translators: "it" is the computer.
        gettext("Next time it will be sharper, at par %(par)s.", { par: next_par })
      : // Translators: "it" is the computer.
        gettext("Next time it will be gentler, at par %(par)s.", { par: next_par });
  return `${usual} ${next}`;
}

/** @param {View} view */
function recordNote(view) {
  const record = recordOf(view);
  const summary = record && practiceSummary(record, view.rules, wordsOf(view));
  if (!summary) return "";
  // Translators: a summary is a line of results, such as "Won 2 · lost 1".
  if (record === "even") return gettext("Even matches: %(summary)s", { summary });
  if (record === "solo") return gettext("Solo games: %(summary)s", { summary });
  return gettext("Level %(level)s: %(summary)s", { level: record, summary });
}

addVariant({
  record: (view) =>
    [
      isBest(view) && gettext("Your best yet!"),
      view.assisted && view.result?.score && gettext("Win without hints to set a best score."),
      parNote(view),
      recordNote(view),
    ]
      .filter(Boolean)
      .join("\n"),
});

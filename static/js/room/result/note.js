// What a result means beyond itself: a streak, a record, kudos or a rematch.

import { byId, setText } from "../../dom.js";
import { practiceSummary, recordOf } from "../../practice.js";
import { variantsSay } from "../variants/variants.js";
import { isAskedForRematch } from "./actions.js";

/** @import { View } from "../types" */

/** @type {Record<string, string>} */
const RECORD_NAMES = { even: "Even matches", solo: "Solo games" };

/** @param {View} view */
function parNote({ par, puzzle, next_par }) {
  if (!par) return "";
  if (puzzle) return `Par was ${par}.`;
  const next = ` Your next match ${next_par === par ? "stays at" : "is"} par ${next_par}.`;
  return `The computer’s par was ${par}.${next_par ? next : ""}`;
}

/** @param {View} view */
function recordNote(view) {
  const record = recordOf(view);
  const summary = record && practiceSummary(record, view.rules).toLowerCase();
  const where = document.body.dataset.account ? "" : " in this browser";
  return summary && `${RECORD_NAMES[record] ?? `Level ${record}`}${where}: ${summary}`;
}

/**
 * @param {View} view
 * @returns {(string | false | undefined)[]}
 */
function sentences(view) {
  const { you, opponent } = view;
  if (view.traits.guided) return [];
  const [outcome] = variantsSay("outcome");
  if (outcome) return [outcome];
  if (view.branch) {
    const game = view.assisted ? "This assisted game" : "This game";
    return [`${game} counts toward nothing: the original result stands.`];
  }
  if (!view.result?.opponent_secret) return ["Start another whenever you like."];
  if (view.status === "cancelled" && !you.arrived) {
    return ["It was called off before you saw it begin."];
  }
  return [
    view.status === "finished" && parNote(view),
    view.assisted && (view.result.score ? "Assisted, so it sets no best." : "Assisted."),
    recordNote(view),
    you.gave_kudos && "Kudos sent.",
    opponent?.gave_kudos && `${opponent.name} gave you kudos: +2 karma.`,
    isAskedForRematch() && `${opponent?.name} wants a rematch.`,
  ];
}

/** @param {View} view */
export function renderNote(view) {
  setText(byId("result-note"), sentences(view).filter(Boolean).join(" "));
}

// What is different about a quiz's board: what its ending says, and where that leads.

import { MINUTE, leftInWords } from "../../lib/format.js";
import { minutesUntil } from "../state.js";
import { addVariant } from "../variants.js";
import { cheer } from "../wording.js";

/** @import { Status, View } from "../types" */

/**
 * @param {View} view
 * @returns {Partial<Status> | null}
 */
function status({ result, quiz }) {
  if (result?.score) return { headline: cheer("You found it!") };
  if (!result || result.opponent_secret) return null;
  const headline = quiz?.closed ? "The quiz has closed" : "This word was called off";
  return { headline, detail: "Thanks for having a go!" };
}

/** @param {View} view */
function outcome({ result, quiz }) {
  if (!result?.opponent_secret) return "The word stays a secret, as it wasn’t played to the end.";
  if (!quiz) return "This quiz has been deleted, but the board is yours to keep.";
  if (quiz.more) return "Carry on now, or come back later.";
  return quiz.closed ? "The quiz has closed. Thanks for playing!" : "Thanks for playing!";
}

addVariant({
  status,
  outcome,
  actions: ({ quiz, status }) => ({
    "next-word": Boolean(quiz?.more) && "Next word",
    "quiz-table": quiz?.more ? "Back to the quiz" : "See the table",
    "set-back": !quiz?.more && status === "finished" && "Set one back",
  }),
  expiring: ({ expires_at }) =>
    `The quiz closes in ${leftInWords(minutesUntil(expires_at) * MINUTE)}.`,
  leaving: () => "Give up",
  costOfLeaving: () =>
    "You will see the word, and it goes down as unsolved. To take a break instead, just close the page.",
});

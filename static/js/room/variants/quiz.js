// What is different about a quiz's board: what its ending says, and where that leads.

import { MINUTE, leftInWords } from "../../lib/format.js";
import { gettext } from "../../lib/translation.js";
import { minutesUntil } from "../state.js";
import { addVariant } from "../variants.js";
import { cheer } from "../result-wording.js";

/** @import { Status, View } from "../types" */

/**
 * @param {View} view
 * @returns {Partial<Status> | null}
 */
function status({ result, quiz }) {
  if (result?.score) return { headline: cheer(gettext("You found it!")) };
  if (!result || result.opponent_secret) return null;
  const headline = quiz?.closed
    ? gettext("The quiz has closed")
    : gettext("This word was called off");
  return { headline, detail: gettext("Thanks for having a go!") };
}

/** @param {View} view */
function outcome({ result, quiz }) {
  if (!result?.opponent_secret)
    return gettext("The word stays a secret, as it wasn’t played to the end.");
  if (!quiz) return gettext("This quiz has been deleted, but the board is yours to keep.");
  if (quiz.more) return gettext("Carry on now, or come back later.");
  return quiz.closed
    ? gettext("The quiz has closed. Thanks for playing!")
    : gettext("Thanks for playing!");
}

addVariant({
  status,
  outcome,
  actions: ({ quiz, status }) => ({
    "next-word": Boolean(quiz?.more) && gettext("Next word"),
    "quiz-table": !quiz?.more && gettext("See the table"),
    // Translators: a button, to set a quiz in return for the one just played.
    "set-back": !quiz?.more && status === "finished" && gettext("Set one back"),
  }),
  expiring: ({ expires_at }) =>
    gettext("The quiz closes in %(time_left)s.", {
      time_left: leftInWords(minutesUntil(expires_at) * MINUTE),
    }),
  givesUp: () => true,
  costOfLeaving: () =>
    gettext(
      "You will see the word, and it goes down as unsolved. To take a break instead, just close the page.",
    ),
});

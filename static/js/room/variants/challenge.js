// A challenge to one player, who accepts it by locking a word.

import { byId } from "../../lib/dom.js";
import { gettext } from "../../lib/translation.js";
import { onChange, screen, state } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { View } from "../types" */

/** @param {View} view */
function isUnanswered({ challenger, you, opponent }) {
  return !(challenger === "you" ? opponent : you)?.locked;
}

/** @param {View} view */
function isMineToAnswer(view) {
  return view.challenger === "opponent" && isUnanswered(view);
}

/** @param {View} view */
function status(view) {
  const { you, opponent, challenger, status } = view;
  if (!isUnanswered(view)) return null;
  if (status === "choosing" && challenger === "opponent") {
    return {
      headline: gettext("%(name)s challenges you", { name: opponent?.name }),
      detail: gettext("Lock a word to accept."),
    };
  }
  if (status === "expired")
    return { headline: gettext("Challenge expired"), detail: gettext("It had no answer.") };
  if (status !== "cancelled" || !(you.called_off || opponent?.called_off)) return null;
  const isDeclined = (challenger === "you" ? opponent : you)?.called_off;
  return { headline: isDeclined ? gettext("Challenge declined") : gettext("Challenge withdrawn") };
}

addVariant({
  status,
  costOfCancelling: (view) =>
    isMineToAnswer(view)
      ? gettext("%(name)s is told that you declined. Nobody loses.", { name: view.opponent?.name })
      : null,
  waiting: (view) =>
    view.days || !isUnanswered(view)
      ? null
      : gettext(
          "Your challenge is on their home page for a day. It is a live game, so you will both need to be here.",
        ),
});

byId("decline").addEventListener("click", () => byId("leave").click());
onChange(() => {
  byId("decline").hidden = !state.view || screen() !== "choose" || !isMineToAnswer(state.view);
});

// A rematch before it begins: whether the player who was asked is still there, and their answer.

import { request } from "../../lib/http.js";
import { gettext } from "../../lib/translation.js";
import { whatTheyDid } from "../result-actions.js";
import { state, update } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { View } from "../types" */

const LOOK_MS = { early: 5000, later: 30_000 };
const EARLY_MS = 5 * 60_000;

/** From the earlier game, where they stay until they answer. */
let hasLeft = false;

/** @param {View} view In a slow game nobody is expected to answer at once. */
function isAwaitingAnswer({ status, days, rematch_of, opponent }) {
  const isUnseen = !opponent?.locked && !opponent?.present;
  return status === "choosing" && !days && rematch_of?.asked_by === "you" && isUnseen;
}

async function lookForThem() {
  const { view } = state;
  if (view && isAwaitingAnswer(view) && !document.hidden) {
    const earlier = await request(`/api/games/${view.rematch_of?.code}`).catch(() => null);
    if (earlier) hasLeft = !earlier.opponent.present;
    update();
  }
  const wait = LOOK_MS[performance.now() < EARLY_MS ? "early" : "later"];
  if (view?.status === "choosing") setTimeout(lookForThem, wait);
}

/** @param {View} view */
function status(view) {
  const detail = view.status === "cancelled" && !view.result && whatTheyDid(view);
  return detail ? { headline: gettext("No rematch"), detail } : null;
}

/** @param {View} view */
function notice(view) {
  if (!hasLeft || !isAwaitingAnswer(view)) return null;
  const hope = view.strangers
    ? gettext("They may not come back.")
    : gettext("Your offer is on their home page.");
  const away = gettext("%(name)s is away, and has not answered.", { name: view.opponent?.name });
  return { text: `${away} ${hope}`, buttons: [] };
}

addVariant({
  status,
  notice,
  waiting: (view) =>
    isAwaitingAnswer(view)
      ? gettext("You have asked for a rematch. It starts if they lock a word.")
      : null,
});
lookForThem();

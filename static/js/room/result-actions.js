// What to do next: one main action, and the rest in a quiet row under it.

import { all, byId, setText } from "../lib/dom.js";
import { showRefusal } from "../lib/errors.js";
import { Refusal, request } from "../lib/http.js";
import { guardTaps } from "../lib/tap-guard.js";
import { gettext, pgettext } from "../lib/translation.js";
import { send } from "./connection.js";
import { isContinuationOver, isFaceDown } from "./face-down.js";
import { shareResult } from "./result-share.js";
import { can, isRemote, isSharedDevice, onChange, state, update } from "./state.js";
import { variantsSay } from "./variants.js";

/** @import { View } from "./types" */

const list = byId("result-actions");
const actions = all(":scope > .button", list);
const error = byId("result-error");

let arrangement = "";

/** The code of the rematch that is on offer. */
let offeredCode = "";

export function isAskedForRematch() {
  const { view } = state;
  const offered = view?.rematch_stage === "offered" && view.rematch?.asked_by === "opponent";
  return offered && isRemote() && can("rematch");
}

/**
 * Each action's label, by its id. One with no label is not on offer.
 * @param {View} view
 * @returns {Record<string, string | false | null>}
 */
function labels(view) {
  const { rematch, rematch_stage: stage, you, opponent, result } = view;
  const played = you.guesses.length > 0 || Boolean(opponent?.guesses.length);
  const reviewable = played && Boolean(result?.opponent_secret) && !view.traits.guided;
  // Once a rematch has been taken up, there is only a link to it.
  const takenUp = isRemote() && rematch !== null && stage !== "offered";
  // The server would refuse the suspended player any game, and their opponent a rematch.
  const isBarred = result?.forfeit === "suspended" && !rematch;
  const repeatable = can("rematch") && !view.branch && !view.traits.guided && !isBarred;
  const maySeek = view.strangers && !view.strangers_off && !(isBarred && result.winner !== "you");
  return {
    origin: view.branch && gettext("Back to the original game"),
    "race-link": document.getElementById("race-link")?.dataset.label ?? null,
    ...variantsSay("actions")[0],
    "next-game": Boolean(state.next) && gettext("Next game"),
    "new-opponent": maySeek && gettext("New opponent"),
    rematch: repeatable && !takenUp && rematchLabel(view),
    "rematch-link":
      takenUp && (stage === "over" ? gettext("See the rematch") : gettext("Go to the rematch")),
    "keep-solving": can("keep_solving") && solvingLabel(view),
    kudos: can("kudos") && gettext("Give kudos"),
    share: reviewable && view.status === "finished" && gettext("Share"),
    compare: Boolean(view.daily) && gettext("Compare"),
    review:
      reviewable &&
      (isFaceDown(view)
        ? gettext("Review (shows the word)")
        : pgettext("button: go over a finished game", "Review")),
    // A daily leads on by itself, and the name mark leads home.
    home: !view.daily && pgettext("the first page", "Home"),
  };
}

/** @param {View} view */
function rematchLabel({ rematch }) {
  if (!isRemote()) return gettext("Play again");
  if (!rematch) return gettext("Rematch");
  return rematch.asked_by === "you" ? gettext("Go to the rematch") : gettext("Accept the rematch");
}

/** @param {View} view */
function solvingLabel(view) {
  const { continuation, opponent } = view;
  // Translators: “solving” is going on guessing, for fun, after a duel is lost.
  if (isContinuationOver()) return gettext("See your solving");
  if (!isFaceDown(view)) return null;
  if (continuation) return gettext("Back to solving");
  return isSharedDevice()
    ? gettext("Keep solving as %(name)s", { name: opponent?.name })
    : gettext("Keep solving");
}

/**
 * Of the actions on offer, the earliest here is the main one.
 * @param {View} view
 */
function priorities(view) {
  return [
    "origin",
    "race-link",
    ...Object.keys(variantsSay("actions")[0] ?? {}),
    // Somebody may be waiting there.
    isAskedForRematch() && "rematch",
    view.rematch_stage === "accepted" && "rematch-link",
    isFaceDown(view) && "keep-solving",
    "new-opponent",
    "rematch",
    "rematch-link",
    view.daily && "share",
    "compare",
    "next-game",
    // A guided game has a main action of its own.
    !view.traits.guided && "home",
  ];
}

/** @param {View} view */
export function renderActions(view) {
  const offered = labels(view);
  const main = priorities(view).find((id) => id && offered[id] && document.getElementById(id));
  const focused = actions.find((action) => action === document.activeElement);
  for (const action of actions) {
    setText(action, offered[action.id] || "");
    action.hidden = !offered[action.id];
    action.classList.toggle("primary", action.id === main);
    action.classList.toggle("quiet", action.id !== main);
  }
  if (view.rematch) byId("rematch-link", HTMLAnchorElement).href = `/g/${view.rematch.code}`;

  const before = arrangement;
  arrangement = JSON.stringify([main, offered]);
  if (arrangement === before) return;
  list.append(...actions.filter(({ id }) => id !== main));
  if (main) list.prepend(byId(main));
  if (focused) (focused.hidden ? byId("headline") : focused).focus();
  // When one action comes or goes, its neighbours move.
  guardTaps(byId("result"));
}

/** @param {string} type */
async function command(type) {
  setText(error, "");
  try {
    return await send({ type });
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    showRefusal(error, refusal);
    return null;
  }
}

/** @param {{code: string} | null | undefined} game */
function goTo(game) {
  // The query says that this is practice during a seek, which the next game keeps alive too.
  if (game) location.assign(`/g/${game.code}${location.search}`);
}

export function mountActions() {
  const handlers = {
    rematch: async () => goTo((await command("rematch"))?.rematch),
    "keep-solving": async () => goTo((await command("keep_solving"))?.continuation),
    kudos: () => command("kudos"),
    share: () => state.view && shareResult(state.view),
  };
  for (const [id, handler] of Object.entries(handlers)) byId(id).addEventListener("click", handler);
  onChange(followOffer);
}

/** @param {View} view The rematch's own. */
export function whatTheyDid({ opponent, rematch_of, moved_on }) {
  if (!opponent?.called_off) return "";
  const { name } = opponent;
  if (moved_on) return gettext("%(name)s has gone to find a new opponent.", { name });
  const isDeclined = rematch_of?.asked_by === "you" && !opponent.locked;
  return isDeclined
    ? gettext("%(name)s said no to the rematch.", { name })
    : gettext("%(name)s called off the rematch.", { name });
}

/** The earlier game's view only loses its offer, so the rematch is asked why. */
async function followOffer() {
  const before = offeredCode;
  offeredCode = state.view?.rematch?.code ?? "";
  if (!before || offeredCode || !isRemote()) return;
  const spent = await request(`/api/games/${before}`).catch(() => null);
  if (spent && whatTheyDid(spent)) update({ message: whatTheyDid(spent) });
}

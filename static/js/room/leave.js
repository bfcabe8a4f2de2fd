// Cancelling or leaving, always after asking.

import { byId, setText } from "../lib/dom.js";
import { Refusal } from "../lib/http.js";
import { recordOf } from "../lib/practice.js";
import { guardTaps } from "../lib/tap-guard.js";
import { gettext } from "../lib/translation.js";
import { refresh, send } from "./connection.js";
import { can, isSharedDevice, onChange, state, update } from "./state.js";
import { variantsSay } from "./variants.js";

const dialog = byId("confirm-leave", HTMLDialogElement);
const button = byId("leave");
const confirm = byId("leave-confirm");

/** The command that the open dialog describes. It stays so even if the game starts meanwhile. */
let asked = "cancel";

function costOfLeaving() {
  const { view } = state;
  const [special] = variantsSay("costOfLeaving");
  if (special) return special;
  if (view?.puzzle) {
    return recordOf(view)
      ? gettext("You will see the word, and this one goes down as unsolved.")
      : gettext("You will see the word.");
  }
  const name = view?.opponent?.name;
  if (isSharedDevice()) {
    return gettext("%(loser)s gives up, and %(name)s wins.", { loser: view?.you.name, name });
  }
  if (view?.traits.has_levels) return gettext("The computer will take this one as a win.");
  const loss = gettext("It counts as your loss, and %(name)s wins by forfeit.", { name });
  const wayOut = gettext("If you wait and they stay away, you can call it off with no loss.");
  return view?.opponent?.arrived ? loss : `${loss} ${wayOut}`;
}

function costOfCancelling() {
  const { view } = state;
  const [special] = variantsSay("costOfCancelling");
  if (special) return special;
  return view?.status === "playing"
    ? gettext("%(name)s has not seen it begin, so nobody loses.", { name: view.opponent?.name })
    : gettext("It hasn’t started, so nobody loses.");
}

/** @param {string} command */
function nameOf(command) {
  if (command === "cancel") return gettext("Cancel the game");
  return variantsSay("givesUp")[0] ? gettext("Give up") : gettext("Leave the game");
}

function renderCost() {
  const costs =
    asked === "cancel" ? [costOfCancelling()] : [costOfLeaving(), ...variantsSay("furtherCost")];
  setText(byId("leave-text"), costs.join(" "));
}

/**
 * @param {string} command
 * @param {string} [title]
 */
function ask(command, title) {
  asked = command;
  const cancelling = command === "cancel";
  const leaving = variantsSay("givesUp")[0] ? gettext("Give up?") : gettext("Leave this game?");
  setText(byId("leave-title"), title ?? (cancelling ? gettext("Cancel this game?") : leaving));
  renderCost();
  setText(confirm, nameOf(command));
  dialog.showModal();
  // A second question comes unasked, with its button where the first one's was.
  if (title) guardTaps(dialog);
}

async function go() {
  try {
    const view = await send({ type: asked });
    if (view.status === "cancelled") location.assign("/");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await refresh();
    if (error.code === "already_started")
      ask("leave", gettext("The game has just started. Leave anyway?"));
    else update({ message: error.message });
  }
}

export function mountLeave() {
  button.addEventListener("click", () => ask(can("cancel") ? "cancel" : "leave"));
  confirm.addEventListener("click", go);
  onChange(() => {
    // Until the next player has taken the device, "leave" would forfeit for them.
    const changingHands = state.reading || state.covered;
    const offered = can("cancel") || (can("leave") && !changingHands);
    // A guided game is skipped instead.
    button.hidden = !offered || Boolean(state.view?.traits.guided);
    button.ariaLabel = nameOf(can("cancel") ? "cancel" : "leave");
    if (dialog.open && button.hidden) dialog.close();
    // The game goes on behind the dialog, and may change what leaving costs.
    if (dialog.open && asked === "leave") renderCost();
  });
}

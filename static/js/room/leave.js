// Cancelling or leaving, always after asking.

import { byId, setText } from "../lib/dom.js";
import { Refusal } from "../lib/http.js";
import { recordOf } from "../lib/practice.js";
import { guardTaps } from "../lib/tap-guard.js";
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
      ? "You will see the word, and this one goes down as unsolved."
      : "You will see the word.";
  }
  if (isSharedDevice()) return `${view?.you.name} gives up, and ${view?.opponent?.name} wins.`;
  if (view?.traits.has_levels) return "The computer will take this one as a win.";
  const loss = `It counts as your loss, and ${view?.opponent?.name} wins by forfeit.`;
  return view?.opponent?.arrived
    ? loss
    : `${loss} If you wait and they stay away, you can call it off with no loss.`;
}

function costOfCancelling() {
  const { view } = state;
  const [special] = variantsSay("costOfCancelling");
  if (special) return special;
  return view?.status === "playing"
    ? `${view.opponent?.name} has not seen it begin, so nobody loses.`
    : "It hasn’t started, so nobody loses.";
}

/** @param {string} command */
function nameOf(command) {
  return command === "cancel" ? "Cancel the game" : (variantsSay("leaving")[0] ?? "Leave the game");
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
  const [special] = variantsSay("leaving");
  const leaving = special ? `${special}?` : "Leave this game?";
  setText(byId("leave-title"), title ?? (cancelling ? "Cancel this game?" : leaving));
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
    if (error.code === "already_started") ask("leave", "The game has just started. Leave anyway?");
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

// Why a player is wanted back in a background tab.

import { callPlayer } from "../lib/attention.js";
import { gettext } from "../lib/translation.js";
import { isRunningOutOfTime } from "./notices.js";
import { isAskedForRematch } from "./result-actions.js";
import { isRemote, onChange, screen, state } from "./state.js";
import { variantsSay } from "./variants.js";
import { status } from "./wording.js";

/** @import { View } from "./types" */

/** @param {View} view The opponent is ready, and nothing goes on until this player has looked. */
function callToBegin({ status, you, opponent }) {
  if (status === "playing") return !you.arrived && gettext("The game has begun");
  return status === "choosing" && opponent?.locked && gettext("Choose your word");
}

function reasonToReturn() {
  const [special] = variantsSay("reasonToReturn");
  if (special) return special;
  if (isRunningOutOfTime()) return gettext("Time is running out");
  if (state.view?.your_turn) return gettext("Your turn");
  const call = state.view && callToBegin(state.view);
  if (call) return call;
  if (isAskedForRematch()) return gettext("Rematch?");
  return screen() === "result" ? status().headline : "";
}

function render() {
  // A game on one device never calls, and its title may be a seek's to change.
  if (!isRemote()) return;
  const body = gettext("Your game with %(name)s", { name: state.view?.opponent?.name });
  callPlayer(reasonToReturn(), { body, tag: state.code });
}

export function mountBackgroundTab() {
  document.addEventListener("visibilitychange", render);
  onChange(render);
}

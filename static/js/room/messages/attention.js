// Why a player is wanted back in a background tab.

import { callPlayer } from "../../calling.js";
import { isAskedForRematch } from "../result/actions.js";
import { isRemote, onChange, screen, state } from "../state.js";
import { variantsSay } from "../variants/variants.js";
import { isRunningOutOfTime } from "./notices.js";
import { status } from "./wording.js";

function reasonToReturn() {
  const [special] = variantsSay("reasonToReturn");
  if (special) return special;
  if (isRunningOutOfTime()) return "Time is running out";
  if (state.view?.your_turn) return "Your turn";
  if (isAskedForRematch()) return "Rematch?";
  return screen() === "result" ? status().headline : "";
}

function render() {
  // A game on one device never calls, and its title may be a seek's to change.
  if (!isRemote()) return;
  const body = `Your game with ${state.view?.opponent?.name}`;
  callPlayer(reasonToReturn(), { body, tag: state.code });
}

export function mountAttention() {
  document.addEventListener("visibilitychange", render);
  onChange(render);
}

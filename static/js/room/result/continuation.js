// Whether the game in which the loser kept solving is finished, here or on any other device.

import { request } from "../../http.js";
import { onReturn } from "../../returning.js";
import { onChange, state, update } from "../state.js";

let isOver = false;
let wasAsked = false;

export function isContinuationOver() {
  return isOver;
}

async function ask() {
  const code = state.view?.continuation?.code;
  if (!code || isOver || document.hidden) return;
  wasAsked = true;
  // With no answer it is taken to be open, which spoils nothing. One that expired can begin again.
  const view = await request(`/api/games/${code}`).catch(() => null);
  isOver ||= view?.status === "finished";
  update();
}

export function watchContinuation() {
  onChange(() => wasAsked || ask());
  onReturn(ask);
}

// In Pass & Play, the cover hides the board while the device changes hands.

import { byId, setText } from "../lib/dom.js";
import { guardTaps } from "../lib/tap-guard.js";
import { gettext } from "../lib/translation.js";
import { forgetAnnouncements } from "./announcer.js";
import { syncPad } from "./notes.js";
import { isOpen, isSharedDevice, onChange, screen, state, update } from "./state.js";

/** @import { View } from "./types" */

const passButton = byId("pass");
const uncoverButton = byId("uncover");

/**
 * @param {View} before
 * @param {View} view
 */
export function changeHands(before, view) {
  const justGuessed =
    before.status === "playing" &&
    view.status === "playing" &&
    view.version === before.version + 1 &&
    !state.covered &&
    !state.reading;
  state.reading = justGuessed;
  state.covered = !justGuessed && isOpen(view);
  state.peeking = false;
  state.question = "";
  if (before.status === "choosing") state.pad = { ...state.pad, typed: "" };
}

function cover() {
  if (!isSharedDevice() || screen() === "result") return;
  if (screen() === "choose") state.pad = { ...state.pad, typed: "" };
  Object.assign(state, {
    covered: true,
    reading: false,
    peeking: false,
    message: "",
    question: "",
  });
  forgetAnnouncements();
  syncPad();
  update();
}

function uncover() {
  // An entry of its own in the history, so that Back returns to the cover.
  if (!history.state?.uncovered) history.pushState({ uncovered: true }, "");
  update({ covered: false });
}

function renderCover() {
  const name = state.view?.you.name;
  setText(byId("cover-title"), gettext("Pass the device to %(name)s", { name }));
  setText(uncoverButton, gettext("I am %(name)s", { name }));
  setText(passButton, gettext("Pass to %(name)s", { name }));
  const appearing = passButton.hidden && state.reading;
  passButton.hidden = !state.reading;
  if (!appearing) return;
  guardTaps(byId("entry"));
  passButton.focus();
}

export function mountCover() {
  const { view } = state;
  const untouched = view?.status === "choosing" && view.you.seat === 0;
  state.covered = isSharedDevice() && !untouched;
  passButton.addEventListener("click", cover);
  uncoverButton.addEventListener("click", uncover);
  addEventListener("popstate", cover);
  addEventListener("pagehide", cover);
  onChange(renderCover);
}

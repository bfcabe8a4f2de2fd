// Pass & Play: the cover that hides the board while the device changes hands.

import { byId, setText } from "../dom.js";
import { forgetAnnouncements } from "./announcer.js";
import { syncPad } from "./notes.js";
import { isSharedDevice, onChange, screen, state, update } from "./state.js";

const passButton = byId("pass");

function cover() {
  if (!isSharedDevice() || screen() === "result") return;
  if (screen() === "choose") state.pad = { ...state.pad, typed: "" };
  Object.assign(state, { covered: true, reading: false, peeking: false, message: "" });
  forgetAnnouncements();
  syncPad();
  update();
}

function uncover() {
  // An entry of its own in the history, so that Back returns to the cover.
  if (!history.state?.uncovered) history.pushState({ uncovered: true }, "");
  update({ covered: false });
}

function render() {
  const name = state.view?.you.name;
  setText(byId("cover-title"), `Pass the device to ${name}`);
  setText(byId("uncover"), `I am ${name}`);
  setText(passButton, `Pass to ${name}`);
  const appearing = passButton.hidden && state.reading;
  passButton.hidden = !state.reading;
  if (appearing) passButton.focus();
}

export function mountCover() {
  const { view } = state;
  const untouched = view?.status === "choosing" && view.you.seat === 0;
  state.covered = isSharedDevice() && !untouched;
  passButton.addEventListener("click", cover);
  byId("uncover").addEventListener("click", uncover);
  // A held Enter must not run through the clue and the cover to the other player's notes.
  for (const button of [passButton, byId("uncover")]) {
    button.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
  }
  addEventListener("popstate", cover);
  addEventListener("pagehide", cover);
  onChange(render);
}

// Pass & Play: the cover that hides the board while the device changes hands.

import { byId, setText } from "../../dom.js";
import { settle } from "../../settle.js";
import { forgetAnnouncements } from "../messages/announcer.js";
import { syncPad } from "../notes/notes.js";
import { isSharedDevice, onChange, screen, state, update } from "../state.js";

const passButton = byId("pass");
const uncoverButton = byId("uncover");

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

function render() {
  const name = state.view?.you.name;
  setText(byId("cover-title"), `Pass the device to ${name}`);
  setText(uncoverButton, `I am ${name}`);
  setText(passButton, `Pass to ${name}`);
  const appearing = passButton.hidden && state.reading;
  passButton.hidden = !state.reading;
  if (!appearing) return;
  settle(byId("entry"));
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
  onChange(render);
}

// Pass & Play: the cover that hides the board while the device changes hands.

import { byId, setText } from "../dom.js";
import { forgetAnnouncements } from "./announcer.js";
import { syncPad } from "./notes.js";
import { isSharedDevice, onChange, screen, state, update } from "./state.js";

// A double tap on "Pass" must not run through the cover to the other player's notes.
const COVER_HOLDS_MS = 700;

const passButton = byId("pass");
const uncoverButton = byId("uncover");
let wasCovered = false;

function cover() {
  if (!isSharedDevice() || screen() === "result") return;
  if (screen() === "choose") state.pad = { ...state.pad, typed: "" };
  Object.assign(state, { covered: true, reading: false, peeking: false, message: "" });
  forgetAnnouncements();
  syncPad();
  update();
}

function uncover() {
  if (uncoverButton.ariaDisabled === "true") return;
  // An entry of its own in the history, so that Back returns to the cover.
  if (!history.state?.uncovered) history.pushState({ uncovered: true }, "");
  update({ covered: false });
}

function render() {
  const name = state.view?.you.name;
  setText(byId("cover-title"), `Pass the device to ${name}`);
  setText(uncoverButton, `I am ${name}`);
  setText(passButton, `Pass to ${name}`);
  if (state.covered && !wasCovered) {
    uncoverButton.ariaDisabled = "true";
    setTimeout(() => (uncoverButton.ariaDisabled = "false"), COVER_HOLDS_MS);
  }
  wasCovered = state.covered;
  const appearing = passButton.hidden && state.reading;
  passButton.hidden = !state.reading;
  if (appearing) passButton.focus();
}

export function mountCover() {
  const { view } = state;
  const untouched = view?.status === "choosing" && view.you.seat === 0;
  state.covered = isSharedDevice() && !untouched;
  passButton.addEventListener("click", cover);
  uncoverButton.addEventListener("click", uncover);
  // Nor must a held Enter.
  for (const button of [passButton, uncoverButton]) {
    button.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
  }
  addEventListener("popstate", cover);
  addEventListener("pagehide", cover);
  onChange(render);
}

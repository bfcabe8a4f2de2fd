// The panel and its dialog can cover the clocks, and a phone's keyboard pushes the status bar out of
// sight. So time that is running against the player is shown again, down by the text box.

import { serverNow } from "../../clock.js";
import { all, byId, setText } from "../../dom.js";
import { settle } from "../../settle.js";
import { TICK_MS, clockFace } from "../countdown.js";
import { onChange, state } from "../state.js";
import { timeLeft } from "../variants/time-left.js";

const dialog = byId("chat-options", HTMLDialogElement);
const [inPanel, inDialog] = all(".chat-turn");

/** @returns {string[] | null} What the player has to do, and the time left for it. */
function due() {
  const { view } = state;
  if (view?.clock?.running === "you") return ["Your turn", clockFace(timeLeft("you"))];
  if (!view?.begin_by || view.you.locked) return null;
  return ["Lock a word", clockFace(Date.parse(view.begin_by) - serverNow())];
}

function render() {
  const words = due();
  inPanel.hidden = !words || !byId("dock").inert;
  // A dialog is centred, so all of it moves when it grows.
  if (dialog.open && inDialog.hidden !== !words) settle(dialog);
  inDialog.hidden = !words;
  for (const reminder of [inPanel, inDialog]) {
    for (const [place, part] of all("span", reminder).entries())
      setText(part, words?.[place] ?? "");
  }
}

function goBack() {
  dialog.close();
  if (byId("dock").inert) byId("chat-close").click();
}

for (const reminder of [inPanel, inDialog]) reminder.addEventListener("click", goBack);
onChange(render);
setInterval(render, TICK_MS);

// The chat panel and any dialog can cover the clocks, and a phone's keyboard pushes the status bar
// out of sight. So time that is running against the player is shown again in each of them.

import { TICK_MS, clockFace, serverNow } from "../../lib/clock.js";
import { all, byId, make, setText } from "../../lib/dom.js";
import { guardTaps } from "../../lib/tap-guard.js";
import { gettext } from "../../lib/translation.js";
import { onChange, state } from "../state.js";
import { timeLeft } from "./clocks.js";

const [inPanel] = all("#chat .chat-turn");
const dialogs = [...document.querySelectorAll("dialog")];

/** @param {HTMLDialogElement} dialog Gains a reminder, and a live region for the warnings. */
function equip(dialog) {
  const region = make("div", { class: "announcer visually-hidden", "aria-live": "polite" });
  dialog.append(region);
  dialog.addEventListener("close", () => region.replaceChildren());
  if (!dialog.querySelector(".chat-turn")) dialog.append(inPanel.cloneNode(true));
}

/** @returns {string[] | null} What the player has to do, and the time left for it. */
function due() {
  const { view } = state;
  if (view?.clock?.running === "you") return [gettext("Your turn"), clockFace(timeLeft("you"))];
  if (!view?.begin_by || view.you.locked) return null;
  return [gettext("Lock a word"), clockFace(Date.parse(view.begin_by) - serverNow())];
}

function render() {
  const words = due();
  inPanel.hidden = !words || !byId("dock").inert;
  for (const dialog of dialogs) {
    const [reminder] = all(".chat-turn", dialog);
    // A dialog is centred, so all of it moves when it grows.
    if (dialog.open && reminder.hidden !== !words) guardTaps(dialog);
    reminder.hidden = !words;
  }
  for (const reminder of all(".chat-turn")) {
    for (const [place, part] of all("span", reminder).entries())
      setText(part, words?.[place] ?? "");
  }
}

function goBack() {
  for (const dialog of dialogs) dialog.close();
  if (byId("dock").inert) byId("chat-close").click();
}

dialogs.forEach(equip);
for (const reminder of all(".chat-turn")) reminder.addEventListener("click", goBack);
onChange(render);
setInterval(render, TICK_MS);

// Muting, blocking and reporting, and word from a moderator.

import { all, byId, fill, make } from "../dom.js";
import { load, save } from "../storage.js";
import { retryKey, sendChatCommand } from "./chat.js";
import { onChange, state } from "./state.js";

/** @import { Notice } from "./types" */

const switches = /** @type {HTMLInputElement[]} */ (all("#chat-switches input"));
const reason = byId("report-reason", HTMLTextAreaElement);
const line = byId("report-line", HTMLSelectElement);
const note = byId("chat-options-note");

/** @type {Map<HTMLInputElement, boolean>} */
const lastHeard = new Map();
let reportKey = retryKey();
let shownAsOf = 0;

/** @returns {Notice | null} */
export function sanctionNotice() {
  const sanction = state.chat?.sanctions.find(({ id }) => !load("sanctions")[id]);
  if (!sanction) return null;
  const acknowledge = () => save("sanctions", { ...load("sanctions"), [sanction.id]: true });
  return { text: sanction.text, buttons: [["OK", acknowledge]] };
}

/** @param {SubmitEvent} event */
async function report(event) {
  event.preventDefault();
  const message = Number(line.value) || null;
  const command = { type: "report", reason: reason.value, message, key: reportKey };
  if (!(await sendChatCommand(command, note))) return;
  reportKey = retryKey();
  reason.value = line.value = "";
  note.textContent = "Reported. A moderator will look at it.";
  note.scrollIntoView({ block: "nearest" });
}

function render() {
  const { chat } = state;
  if (!chat || chat.as_of === shownAsOf) return;
  shownAsOf = chat.as_of;
  for (const box of switches) {
    // A poll that crosses with a tap still has the old value, and must not undo the tap.
    const on = chat[/** @type {"muted" | "off" | "blocked"} */ (box.dataset.field)];
    if (on !== lastHeard.get(box)) box.checked = on;
    lastHeard.set(box, on);
  }
  // Muting hides their lines, and must not take away the one that is about to be reported.
  if ((chat.muted || chat.off || chat.blocked) && line.length) return;
  const theirs = chat.messages.filter(({ mine, hidden }) => !mine && !hidden).reverse();
  const chosen = line.value;
  fill(line, theirs.map(({ id }) => id).join(), () => [
    make("option", { value: "" }, "No line in particular"),
    ...theirs.map(({ id, text }) => make("option", { value: `${id}` }, text.slice(0, 80))),
  ]);
  line.value = theirs.some(({ id }) => `${id}` === chosen) ? chosen : "";
}

export function mountSafety() {
  for (const box of switches) {
    box.addEventListener("change", async () => {
      const command = { type: box.dataset.command ?? "", on: box.checked };
      if (!(await sendChatCommand(command, note))) box.checked = lastHeard.get(box) ?? false;
    });
  }
  byId("report-form").addEventListener("submit", report);
  onChange(render);
}

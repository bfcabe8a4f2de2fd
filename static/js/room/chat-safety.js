// Muting, blocking and reporting, and word from a moderator.

import { all, byId, fill, make, setText } from "../lib/dom.js";
import { showRefusal } from "../lib/errors.js";
import { Refusal, request } from "../lib/http.js";
import { load, save } from "../lib/storage.js";
import { guardTaps } from "../lib/tap-guard.js";
import { gettext } from "../lib/translation.js";
import { retryKey, withinLength } from "./chat-messages.js";
import { send } from "./connection.js";
import { can, onChange, state } from "./state.js";

/** @import { Chat, Command, Notice } from "./types" */

const dialog = byId("chat-options", HTMLDialogElement);
const opener = byId("chat-options-open");
// For a room with no chat panel to hold the other.
const flag = byId("report-open");
const switches = /** @type {HTMLInputElement[]} */ (all("#chat-switches input"));
const blockSwitch = byId("block-switch", HTMLInputElement);
const blockQuestion = byId("confirm-block", HTMLDialogElement);
const form = byId("report-form", HTMLFormElement);
const reason = byId("report-reason", HTMLTextAreaElement);
const line = byId("report-line", HTMLSelectElement);
const solver = byId("report-solver", HTMLInputElement);
const note = byId("chat-options-note");

/** @type {Map<HTMLInputElement, boolean>} */
const lastHeard = new Map();
let reportKey = retryKey();
let shownChat = /** @type {Chat | null} */ (null);

/** @param {{id: number}} word From a moderator. */
export function isUnread({ id }) {
  return !load("sanctions")[id];
}

/** @returns {Notice | null} */
export function sanctionNotice() {
  const word = [...(state.chat?.sanctions ?? []), ...(state.chat?.lifted ?? [])].find(isUnread);
  if (!word) return null;
  const acknowledge = () => save("sanctions", { ...load("sanctions"), [word.id]: true });
  return { text: word.text, buttons: [[gettext("OK"), acknowledge]] };
}

/** @param {string} text */
function tell(text) {
  note.textContent = text;
  if (text) note.scrollIntoView({ block: "nearest" });
}

/** @param {Refusal} refusal */
function tellOf(refusal) {
  showRefusal(note, refusal);
  note.scrollIntoView({ block: "nearest" });
}

/**
 * @param {() => Command} command Making it may be refused too.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
async function attempt(command) {
  tell("");
  try {
    await send(command());
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tellOf(error);
    return false;
  }
}

function showKind() {
  line.hidden = solver.checked || !state.view?.traits.chat;
  byId("report-optional").hidden = reason.required = !solver.checked;
}

/** @param {SubmitEvent} event */
async function report(event) {
  event.preventDefault();
  const kind = solver.checked ? "solver" : "conduct";
  const message = (!solver.checked && Number(line.value)) || null;
  const command = { type: "report", kind, message, key: reportKey };
  const withReason = () => ({ ...command, reason: withinLength(reason.value, "reason") });
  if (!(await attempt(withReason))) return;
  reportKey = retryKey();
  form.reset();
  form.toggleAttribute("data-sent", true);
  guardTaps(dialog);
  tell(gettext("Reported. A moderator will look at it."));
  note.focus();
}

/** The chat itself would not do: it leaves out muted lines, and closes with the room. */
async function loadReportable() {
  try {
    /** @type {{lines: {id: number, text: string}[], blocked: boolean}} */
    const { lines, blocked } = await request(`/api/games/${state.code}/reportable`);
    if (!can("chat")) hearOf(blockSwitch, blocked);
    const chosen = line.value;
    fill(line, lines.map(({ id }) => id).join(), () => [
      line.options[0],
      ...lines.map(({ id, text }) => make("option", { value: `${id}` }, text.slice(0, 80))),
    ]);
    line.value = lines.some(({ id }) => `${id}` === chosen) ? chosen : "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tellOf(error);
  }
}

/**
 * A poll that crosses with a tap still has the old value, and must not undo the tap.
 * @param {HTMLInputElement} box
 * @param {boolean} on
 */
function hearOf(box, on) {
  if (on !== (lastHeard.get(box) ?? false)) box.checked = on;
  lastHeard.set(box, on);
}

/** @param {HTMLInputElement} box */
async function sendSwitch(box) {
  const accepted = await attempt(() => ({ type: box.dataset.command ?? "", on: box.checked }));
  if (!accepted) box.checked = lastHeard.get(box) ?? false;
  else if (!can("chat")) loadReportable();
}

/** @param {HTMLInputElement} box */
function onSwitch(box) {
  if (box !== blockSwitch || !box.checked || state.view?.status !== "choosing") {
    sendSwitch(box);
    return;
  }
  box.checked = false;
  blockQuestion.showModal();
}

function openOptions() {
  tell("");
  form.removeAttribute("data-sent");
  showKind();
  dialog.showModal();
  loadReportable();
}

function render() {
  const { chat } = state;
  flag.hidden = !can("report") || Boolean(state.view?.traits.chat);
  const title = can("mute") ? gettext("Mute or report") : gettext("Report or block");
  for (const heading of [opener, byId("chat-options-title")]) setText(heading, title);
  for (const box of switches) {
    /** @type {HTMLElement} */ (box.parentElement).hidden = !can(box.dataset.command ?? "");
  }
  byId("chat-switches").hidden = !can("mute") && !can("block");
  byId("block-cost").hidden = !can("block");
  if (!chat || chat === shownChat) return;
  for (const box of switches) {
    hearOf(box, chat[/** @type {"muted" | "off" | "blocked"} */ (box.dataset.field)]);
  }
  if (dialog.open && chat.cursor !== shownChat?.cursor) loadReportable();
  shownChat = chat;
}

export function mountSafety() {
  for (const box of switches) box.addEventListener("change", () => onSwitch(box));
  byId("block-confirm").addEventListener("click", () => {
    blockSwitch.checked = true;
    sendSwitch(blockSwitch);
  });
  for (const button of [opener, flag]) button.addEventListener("click", openOptions);
  form.addEventListener("input", () => tell(""));
  form.addEventListener("change", showKind);
  form.addEventListener("submit", report);
  onChange(render);
  // The link on a profile. A reload should not open the form again.
  if (location.hash === "#report" && can("report")) {
    history.replaceState(null, "", location.pathname);
    openOptions();
  }
}

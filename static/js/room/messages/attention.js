// Calling the player back to a background tab: its title and icon, a sound, a notification.

import { chime, prepareChime } from "../../chime.js";
import { settings } from "../../settings.js";
import { isAskedForRematch } from "../result/actions.js";
import { isRemote, onChange, screen, state } from "../state.js";
import { isRunningOutOfTime } from "./notices.js";
import { status } from "./wording.js";

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const usualIcon = icon.href;
const usualTitle = document.title;

let lastReason = "";
/** @type {Notification | undefined} */
let notification;

function reasonToReturn() {
  const { view } = state;
  if (!view || !isRemote()) return "";
  if (isRunningOutOfTime()) return "Time is running out";
  if (view.your_turn) return "Your turn";
  if (isAskedForRematch()) return "Rematch?";
  return screen() === "result" ? status().headline : "";
}

/** @param {string} reason */
function call(reason) {
  const { sound, notify } = settings();
  if (sound) chime();
  if (!notify) return;
  try {
    const body = `Your game with ${state.view?.opponent?.name}`;
    notification = new Notification(reason, { body, tag: state.code, icon: usualIcon });
    notification.onclick = () => focus();
  } catch {
    // Phones allow notifications only from a service worker; the title and sound still call.
  }
}

function render() {
  const reason = reasonToReturn();
  const calling = document.hidden && reason !== "";
  const title = calling ? `● ${reason} · ${usualTitle}` : usualTitle;
  if (document.title !== title) {
    document.title = title;
    icon.href = calling ? (icon.dataset.calling ?? usualIcon) : usualIcon;
  }
  if (calling && reason !== lastReason) call(reason);
  if (!calling) notification?.close();
  lastReason = reason;
}

export function mountAttention() {
  // Safari on iOS takes the end of a touch for a gesture.
  for (const gesture of ["pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, () => settings().sound && prepareChime());
  }
  document.addEventListener("visibilitychange", render);
  onChange(render);
}

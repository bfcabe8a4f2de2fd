// The player's settings, which the browser keeps.

import { load, onSavedElsewhere, save } from "./storage.js";

/**
 * @typedef {object} Settings
 * @property {string} theme
 * @property {boolean} sound
 * @property {boolean} notify
 * @property {string[]} seenHints
 * @property {boolean} offeredAccount
 * @property {boolean} hardMode
 * @property {boolean} hardPractice
 * @property {"full" | "classic" | "notes"} help How much the board works out for the player.
 * @property {boolean} faceDown After a loss, the opponent's word waits to be turned over.
 * @property {boolean} offeredFaceDown
 */

/** @returns {Settings} */
export function settings() {
  const stored = load("settings");
  return {
    theme: ["light", "dark", "contrast"].includes(stored.theme) ? stored.theme : "auto",
    sound: stored.sound === true,
    notify: stored.notify === true,
    offeredAccount: stored.offeredAccount === true,
    hardMode: stored.hardMode === true,
    hardPractice: (stored.hardPractice ?? stored.hardMode) === true,
    help: ["classic", "notes"].includes(stored.help) ? stored.help : "full",
    faceDown: stored.faceDown === true,
    offeredFaceDown: stored.offeredFaceDown === true,
    seenHints: Array.isArray(stored.seenHints) ? stored.seenHints : [],
  };
}

/** @type {(() => void)[]} */
const listeners = [];

function tellListeners() {
  for (const listener of listeners) listener();
}

/** @param {() => void} listener Called after a change in this tab or any other. */
export function onSettingsChange(listener) {
  listeners.push(listener);
}

/** @param {Partial<Settings>} change */
export function changeSettings(change) {
  const before = JSON.stringify(settings());
  save("settings", { ...load("settings"), ...change });
  // A render may change a setting, and a listener may render. So they hear later, and only of a
  // change that has held: broken storage would otherwise keep the two going for ever.
  if (JSON.stringify(settings()) !== before) queueMicrotask(tellListeners);
}

onSavedElsewhere((key) => key === "settings" && tellListeners());
// A page that Back has restored heard nothing while it was away.
addEventListener("pageshow", ({ persisted }) => persisted && tellListeners());

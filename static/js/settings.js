import { load, save } from "./storage.js";

/**
 * @typedef {object} Settings
 * @property {string} theme
 * @property {boolean} sound
 * @property {boolean} notify
 * @property {string[]} seenHints
 * @property {boolean} offeredAccount
 * @property {boolean} hardMode
 * @property {boolean} hardPractice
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
    seenHints: Array.isArray(stored.seenHints) ? stored.seenHints : [],
  };
}

/** @param {Partial<Settings>} change */
export function changeSettings(change) {
  save("settings", { ...load("settings"), ...change });
}

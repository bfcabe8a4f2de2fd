import { load, save } from "./storage.js";

/** @typedef {{theme: string, sound: boolean, notify: boolean, seenHints: string[]}} Settings */

/** @returns {Settings} */
export function settings() {
  const stored = load("settings");
  return {
    theme: ["light", "dark", "contrast"].includes(stored.theme) ? stored.theme : "auto",
    sound: stored.sound === true,
    notify: stored.notify === true,
    seenHints: Array.isArray(stored.seenHints) ? stored.seenHints : [],
  };
}

/** @param {Partial<Settings>} change */
export function changeSettings(change) {
  save("settings", { ...load("settings"), ...change });
}

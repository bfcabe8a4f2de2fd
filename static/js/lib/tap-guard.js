// A tap or an Enter that was meant for what a panel has just replaced must not land on the panel.

import { all, closest } from "./dom.js";

/** Long enough for a swap that the player made themselves. */
export const DOUBLE_TAP_MS = 350;
/** Long enough to notice one that they did not. */
export const SURPRISE_MS = 700;
// A run of taps keeps a panel waiting, but someone who taps on and on does mean it.
const LONGEST_MS = 2000;

/** @type {Map<HTMLElement, {since: number, until: number, timer: number}>} */
const settling = new Map();

/**
 * Call it on a panel that has replaced another: its controls ignore presses for a moment. Typing is
 * left alone, and dialogs are guarded by themselves.
 * @param {HTMLElement} panel
 * @param {number} [ms]
 */
export function guardTaps(panel, ms = SURPRISE_MS) {
  hold(panel, ms, performance.now());
}

/**
 * @param {HTMLElement} panel
 * @param {number} ms
 * @param {number} since When the panel appeared.
 */
function hold(panel, ms, since) {
  const now = performance.now();
  const before = settling.get(panel);
  const until = Math.min(Math.max(now + ms, before?.until ?? 0), since + LONGEST_MS);
  clearTimeout(before?.timer);
  settling.set(panel, { since, until, timer: setTimeout(() => release(panel), until - now) });
  panel.toggleAttribute("data-settling", true);
}

/** @param {HTMLElement} panel */
function release(panel) {
  clearTimeout(settling.get(panel)?.timer);
  settling.delete(panel);
  panel.removeAttribute("data-settling");
}

/** @param {Event} event Enter and Space on a control arrive as clicks too. */
function ignoreIfEarly(event) {
  const panel = closest(event, "[data-settling]");
  const held = panel && settling.get(panel);
  if (!held) return;
  event.preventDefault();
  event.stopPropagation();
  hold(panel, DOUBLE_TAP_MS, held.since);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  // Someone who moves the focus has seen what is there.
  if (event.key === "Tab") for (const panel of settling.keys()) release(panel);
  // A held Enter would outlast any wait.
  if (event.key === "Enter" && event.repeat && closest(event, "button, a")) event.preventDefault();
}

addEventListener("pointerdown", ignoreIfEarly, { capture: true });
addEventListener("click", ignoreIfEarly, { capture: true });
addEventListener("keydown", onKeyDown, { capture: true });

// A dialog replaces the page when it opens, and the page replaces it when it closes.
for (const dialog of document.querySelectorAll("dialog")) {
  new MutationObserver(() => {
    for (const panel of dialog.open ? [dialog] : all("main")) guardTaps(panel, DOUBLE_TAP_MS);
  }).observe(dialog, { attributeFilter: ["open"] });
}

// The on-screen keys and Mark letters. The keys are in the page once, and only their marks change.

import { all, byId, closest } from "../lib/dom.js";
import { pgettext } from "../lib/translation.js";
import { isSettled, markOf, showMark } from "./marks.js";
import { draftText } from "./pad.js";
import { can, onChange, screen, sides, state, update } from "./state.js";
import { setTabStop, useArrowKeys } from "./tab-stops.js";
import { explains } from "./why.js";
import { press } from "./word-entry.js";
import { LENGTH } from "./word-set.js";

/** @import { Side } from "./types" */

const HOLD_MS = 400;
// How long after a finger lifts its click may still arrive.
const CLICK_LAG_MS = 500;
const TRIED = pgettext("a letter is", "tried");
const NOT_TRIED = pgettext("a letter is", "not tried");

const keyboard = byId("keyboard");
const keys = all(".key", keyboard);
const markButton = byId("mark");

/** @type {{key: HTMLElement, pointer: number, timer: number} | null} */
let held = null;
let liftedAt = -Infinity;

/** @param {boolean} counts Whether the held key takes effect. */
function release(counts) {
  if (!held) return;
  const { key, timer } = held;
  held = null;
  clearTimeout(timer);
  if (counts) press(key.dataset.key ?? "");
}

/**
 * Keys answer pointers, not clicks: two thumbs that overlap produce no click at all.
 * @param {PointerEvent} event
 */
function onPointerDown(event) {
  const key = closest(event, ".key");
  if (!key || event.button !== 0) return;
  release(true);
  const timer = state.tool === "mark" ? setTimeout(() => release(true), HOLD_MS) : 0;
  held = { key, pointer: event.pointerId, timer };
}

/** @param {PointerEvent} event */
function onPointerUp(event) {
  liftedAt = performance.now();
  if (held?.pointer === event.pointerId) release(closest(event, ".key") === held.key);
}

/** @param {MouseEvent} event From the keyboard or a screen reader, unless a pointer just lifted. */
function onClick(event) {
  const key = closest(event, ".key");
  const fromPointer = event.detail > 0 && performance.now() - liftedAt < CLICK_LAG_MS;
  if (key && !fromPointer) press(key.dataset.key ?? "");
}

/**
 * @param {HTMLElement} key
 * @param {string} letter
 * @param {Side | null} mine
 */
function showLetter(key, letter, mine) {
  const tells = mine !== null && explains();
  const tried = tells && mine.guesses.some(({ word }) => word.includes(letter));
  key.toggleAttribute("data-tried", tried);
  // A settled letter has nearly always been tried and an open one has not: the exception is said.
  const unusual = tells && tried !== isSettled(mine, letter);
  const more = unusual ? (tried ? TRIED : NOT_TRIED) : "";
  showMark(key, letter, mine ? markOf(mine, state.pad, letter) : "", more);
}

function render() {
  const { mine } = sides();
  const choosing = screen() === "choose";
  for (const key of keys) {
    const name = key.dataset.key ?? "";
    if (name.length === 1) showLetter(key, name, mine);
    if (name !== "enter") continue;
    const mayGo = choosing || (can("guess") && !state.reading);
    key.dataset.ready = String(mayGo && draftText(state.pad).length === LENGTH);
  }
  keyboard.dataset.tool = state.tool ?? "";
  markButton.ariaPressed = String(state.tool === "mark");
}

export function mountKeyboard() {
  // Enter and Backspace are each as wide as a key and a half, or more.
  const widths = all("[data-row]", keyboard).map(
    (row) => row.children.length + all(".enter", row).length,
  );
  keyboard.style.setProperty("--keys", `${Math.max(...widths)}`);
  keyboard.addEventListener("pointerdown", onPointerDown);
  document.addEventListener("pointerup", onPointerUp);
  document.addEventListener("pointercancel", () => release(false));
  keyboard.addEventListener("click", onClick);
  keyboard.addEventListener("contextmenu", (event) => event.preventDefault());
  markButton.addEventListener("click", () => {
    update({ tool: state.tool === "mark" ? null : "mark", message: "" });
  });
  useArrowKeys(keyboard);
  setTabStop(keyboard, keys[0]);
  onChange(render);
}

// Moving among a group of buttons with the arrow keys.

import { all, closest } from "../lib/dom.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * Makes a group of buttons, laid out in `[data-row]` elements, one tab stop with arrow keys inside.
 * @param {HTMLElement} group
 */
export function useArrowKeys(group) {
  group.addEventListener("focusin", (event) => setTabStop(group, closest(event, "button")));
  group.addEventListener("keydown", (event) => {
    const button = closest(event, "button");
    const step = STEPS[event.key];
    if (!button || !step || event.altKey || event.metaKey) return;
    const rows = group.matches("[data-row]") ? [group] : all("[data-row]", group);
    const grid = rows.map((row) => all("button", row));
    const row = grid.findIndex((buttons) => buttons.includes(button));
    const nextRow = grid[row + step[0]];
    nextRow?.[Math.min(grid[row].indexOf(button) + step[1], nextRow.length - 1)]?.focus();
    event.preventDefault();
  });
}

/**
 * @param {HTMLElement} group
 * @param {Element | null} stop
 */
export function setTabStop(group, stop) {
  if (!stop) return;
  for (const button of all("button", group)) button.tabIndex = button === stop ? 0 : -1;
}

// The big screen, which nobody scrolls: it shares its space out among however many are racing.

import { all, byId } from "../dom.js";

export const isBigScreen = document.body.classList.contains("big-screen");

// The most rows that a list may have before it takes one more column.
const MOST_ROWS = [8, 10, 12, 16];
// So that two names are not drawn as if for a stadium.
const FEWEST_ROWS = 6;

export function fitScreen() {
  const lists = all("#arrivals, .standings tbody");
  const isCrowd = lists.some((list) => list.childElementCount > MOST_ROWS[0]);
  byId("race").toggleAttribute("data-crowd", isCrowd);
  for (const list of lists) {
    const count = list.childElementCount;
    const fitting = MOST_ROWS.findIndex((rows, before) => count <= rows * (before + 1));
    const columns = fitting < 0 ? MOST_ROWS.length : fitting + 1;
    list.style.setProperty("--columns", `${columns}`);
    list.style.setProperty("--rows", `${Math.max(FEWEST_ROWS, Math.ceil(count / columns))}`);
  }
}

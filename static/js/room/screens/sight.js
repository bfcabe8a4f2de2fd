// Which guesses are in sight: those that are lit, or else the latest.

import { all, byId } from "../../dom.js";

const history = byId("history");

let followingLatest = true;
let knownExtent = "";
/** @type {HTMLElement[]} */
let lit = [];

function extent() {
  return `${history.clientHeight}/${history.scrollHeight}`;
}

/** Lit rows that are too far apart to scroll to are pinned at the edges, if they all fit. */
function showLit() {
  history.removeAttribute("data-pinning");
  const frame = history.getBoundingClientRect();
  const [first, last] = [lit[0], lit[lit.length - 1]].map((row) => row.getBoundingClientRect());
  history.scrollTop += Math.min(first.top - frame.top, Math.max(0, last.bottom - frame.bottom));
  history.toggleAttribute("data-pinning", lit.length * first.height <= frame.height);
}

function scroll() {
  knownExtent = extent();
  if (lit.length) showLit();
  else if (followingLatest) history.scrollTop = history.scrollHeight;
}

/**
 * @param {number[]} numbers Of the player's guesses that are to be lit.
 * @param {boolean} moved Whether the player has a new guess to read.
 */
export function keepInSight(numbers, moved) {
  const before = lit;
  lit = all("#my-guesses li").filter((_, index) => numbers.includes(index + 1));
  const relit = lit.length !== before.length || lit.some((row, place) => row !== before[place]);
  if (relit) {
    for (const row of before) row.removeAttribute("data-lit");
    for (const [place, row] of lit.entries()) {
      row.toggleAttribute("data-lit", true);
      row.style.setProperty("--above", `${place}`);
      row.style.setProperty("--below", `${lit.length - 1 - place}`);
    }
  }
  if (moved) followingLatest = true;
  if (moved || relit || extent() !== knownExtent) scroll();
}

export function mountSight() {
  // Someone who has scrolled up to study is not pulled away by the opponent's move.
  history.addEventListener("scroll", () => {
    if (lit.length || extent() !== knownExtent) return; // It was not the player who scrolled.
    followingLatest = history.scrollHeight - history.scrollTop - history.clientHeight < 24;
  });
  new ResizeObserver(scroll).observe(history);
}

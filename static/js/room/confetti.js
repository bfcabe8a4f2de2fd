// Confetti for a win as it happens, and more of it for a better one. Taps go straight through it.

import { make } from "../lib/dom.js";

/** @import { Verdict } from "./types" */

/** @type {Record<string, number>} */
const PIECES = { brilliant: 90, great: 40, narrow: 14, plain: 14 };

/** @param {Verdict} verdict */
export function throwConfetti({ grade }) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (let thrown = 0; thrown < (PIECES[grade] ?? 0); thrown++) {
    const piece = make("i", { class: "confetti" });
    for (const name of ["--across", "--pace"]) piece.style.setProperty(name, `${Math.random()}`);
    piece.addEventListener("animationend", () => piece.remove());
    document.body.append(piece);
  }
}

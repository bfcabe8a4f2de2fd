// What the big screen's stages are built from.

import { make } from "../lib/dom.js";

/**
 * Gives the style sheet figures to work with.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Record<string, number>} figures
 */
export function withFigures(element, figures) {
  for (const [name, value] of Object.entries(figures)) {
    element.style.setProperty(`--${name}`, `${value}`);
  }
  return element;
}

/** @param {number} count */
export function confetti(count) {
  return Array.from({ length: count }, () =>
    withFigures(make("i", { class: "scrap" }), { across: Math.random(), pace: Math.random() }),
  );
}

/** @param {{nickname: string}} member */
export function nameTag({ nickname }) {
  return make("bdi", { class: "name", translate: "no" }, nickname);
}

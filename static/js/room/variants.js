// A variant is what only some games have, such as a clock. The page runs its module for those games
// alone, ahead of main.js, and the rest of the page asks here for the words that it changes.

import { state } from "./state.js";

/** @import { Variant, Words } from "./types" */

/** @type {Variant[]} */
const variants = [];

/** @param {Variant} variant */
export function addVariant(variant) {
  variants.push(variant);
}

/** @param {Variant} variant Is heard before all others, in a game of any kind. */
export function addUrgentVariant(variant) {
  variants.unshift(variant);
}

/**
 * @template {keyof Words} K
 * @param {K} topic
 * @returns {Words[K][]} From each variant that has something to say, in the page's order.
 */
export function variantsSay(topic) {
  const { view } = state;
  const said = view ? variants.map((variant) => variant[topic]?.(view)) : [];
  return /** @type {Words[K][]} */ (said.filter(Boolean));
}

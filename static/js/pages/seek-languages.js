// What the quick match page says of other pools, and its buttons that lead to another language's.

import { byId, fill, make } from "../lib/dom.js";
import { choosePool, seek } from "../lib/seek.js";
import { gettext } from "../lib/translation.js";

/** @import { Pool } from "../lib/seek.js" */

/** @type {Record<string, string>} */
const LANGUAGES = JSON.parse(byId("language-names").textContent ?? "");

/** @param {Pool[]} pools The name of their language, or nothing if they have several. */
export function soleLanguageOf(pools) {
  const [first, second] = new Set(pools.map(({ language }) => language));
  return second ? "" : LANGUAGES[first];
}

/** @param {Pool} pool */
function switchLabel(pool) {
  const values = { language: LANGUAGES[pool.language] };
  if (pool.rules === seek.rules) return gettext("Switch to %(language)s", values);
  return pool.rules === "counts"
    ? gettext("Switch to %(language)s with count clues", values)
    : gettext("Switch to %(language)s with colour clues", values);
}

/** @param {Pool} pool */
function switchButton(pool) {
  const button = make("button", { class: "button quiet", type: "button" }, switchLabel(pool));
  button.addEventListener("click", () => choosePool(pool));
  return button;
}

/**
 * One button for each language. It keeps the player's clues if it can.
 * @param {HTMLElement} place
 * @param {Pool[]} pools
 */
export function renderSwitches(place, pools) {
  const offered = Object.keys(LANGUAGES).flatMap((code) => {
    const theirs = pools.filter(({ language }) => language === code);
    return theirs.find(({ rules }) => rules === seek.rules) ?? theirs[0] ?? [];
  });
  const key = [seek.rules, ...offered.map(({ rules, language }) => `${rules} ${language}`)].join();
  const hadFocus = place.contains(document.activeElement);
  fill(place, key, () => offered.map(switchButton));
  place.hidden = !offered.length;
  if (hadFocus && !place.contains(document.activeElement)) byId("seek-title").focus();
}

// The options that the player last chose for each way to play, named as in the API. The server checks them.

import { load, save } from "./storage.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Options */

/**
 * @param {string} mode
 * @param {Options} options
 */
export function remember(mode, options) {
  save("options", { ...load("options"), [mode]: options });
}

/**
 * @param {string} mode
 * @returns {Options}
 */
export function remembered(mode) {
  const stored = load("options");
  const options = { ...(stored[mode] ?? sharedByAll(stored)[mode]) };
  if (!document.body.dataset.account) delete options.rated;
  return options;
}

/**
 * The second release stored one set of choices for every mode, as text.
 * @param {Record<string, string>} stored
 * @returns {Record<string, Options>}
 */
function sharedByAll({ rules, equal_turns, secrets, rated, clock, days, opponent, par, level }) {
  const local = { rules, secrets, equal_turns: Boolean(equal_turns) };
  const time = clock === "slow" ? { days: Number(days ?? 3) } : { clock: clock || undefined };
  const strength =
    opponent === "level" || rules === "colours"
      ? { level: Number(level ?? 1) }
      : { par: opponent === "par" ? Number(par ?? 12) : "auto" };
  return {
    local,
    quick: { rules },
    online: { ...local, ...time, rated: Boolean(rated) },
    computer: { rules, ...strength },
  };
}

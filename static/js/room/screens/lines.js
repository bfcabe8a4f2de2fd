// Text that has only one line to fit in.

import { fill, make } from "../../dom.js";
import { state } from "../state.js";

/**
 * Where a line begins with the opponent's name, it is the name that is cut short to fit.
 * @param {HTMLElement} line
 * @param {string} text
 */
export function writeLine(line, text) {
  const name = state.view?.opponent?.name ?? "";
  const rest = text.slice(name.length);
  const isAboutThem = text.startsWith(name) && /^[ ’]/.test(rest);
  fill(line, text, () => (isAboutThem ? [make("bdi", {}, name), make("span", {}, rest)] : [text]));
}

// Text far over the limit would be refused for its size in bytes, before the server counted it.

import { byId } from "../../dom.js";
import { Refusal } from "../../http.js";

/**
 * @param {string} typed
 * @param {string} what
 * @returns {string} The text to send.
 */
export function withinLength(typed, what) {
  const longest = Number(byId("chat").dataset.longest);
  const text = typed.trim();
  const { length } = [...text];
  if (length <= longest) return text;
  const message = `A ${what} may be ${longest} characters at most, and that is ${length}.`;
  throw new Refusal({ code: "too_long", message });
}

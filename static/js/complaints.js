// A refusal on the page. One that is about an outage goes when the outage does.

import { askServer } from "./clock.js";
import { setText } from "./dom.js";
import { onOutageChange, outage } from "./reach.js";

/** @import { Refusal } from "./http.js" */

const ASK_MS = 5000;

/**
 * @param {HTMLElement} element
 * @param {Refusal} refusal
 */
export function complain(element, { message, isWorthRetrying }) {
  setText(element, ""); // So that the same words are written, and heard, again.
  setText(element, message);
  if (!isWorthRetrying || !outage()) return;
  const written = element.firstChild;
  // The page may have nothing of its own to ask.
  const asking = setInterval(() => document.hidden || askServer(), ASK_MS);
  const stopListening = onOutageChange(() => {
    if (outage()) return;
    clearInterval(asking);
    stopListening();
    if (element.firstChild === written) setText(element, "");
  });
}

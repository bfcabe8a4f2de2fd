// Showing an error on the page.

import { askServer } from "./clock.js";
import { all, setText } from "./dom.js";
import { onOutageChange, outage } from "./outage.js";

/** @import { Refusal } from "./http.js" */

const ASK_MS = 5000;

/**
 * One that is about an outage goes when the outage does.
 * @param {HTMLElement} element
 * @param {Refusal} refusal
 */
export function showRefusal(element, { message, isWorthRetrying }) {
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

/** @param {HTMLElement} error */
export function showError(error) {
  const { top, bottom } = error.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) error.scrollIntoView({ block: "center" });
}

/** A refused form comes back as a new page, which opens at its top. */
export function showFirstError() {
  // By the first frame the browser has scrolled to any field with `autofocus`.
  requestAnimationFrame(() => {
    const [error] = all("main .error:not(:empty)");
    if (error) showError(error);
  });
}

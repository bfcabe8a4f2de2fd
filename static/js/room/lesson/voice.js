// How the guide's words reach the eye and the ear.

import { byId, fill, make } from "../../dom.js";
import { announce } from "../messages/announcer.js";

/** @typedef {{text: string, tone: "right" | "steer"}} Reply */

const words = byId("guide-words");

/** @param {string} text In high contrast a proven tile is still solid, but it is not green. */
function trueToTheme(text) {
  const { theme } = document.documentElement.dataset;
  if (theme !== "contrast" && !matchMedia("(forced-colors: active)").matches) return text;
  return text.replaceAll("green", "solid").replaceAll("Green", "Solid");
}

/** @param {string} text The guesses that it names stand out, and are never translated. */
function marked(text) {
  const parts = trueToTheme(text).split(/\b([A-Z]{5})\b/);
  return parts.map((part, n) => (n % 2 ? make("b", { translate: "no" }, part) : part));
}

/**
 * @param {string} text
 * @param {Reply | null} reply
 */
export function write(text, reply) {
  fill(words, trueToTheme(`${reply?.text}${text}`), () => {
    const first = reply ? [make("strong", { "data-tone": reply.tone }, ...marked(reply.text))] : [];
    return [make("p", { tabindex: "-1" }, ...first, " ", ...marked(text))];
  });
}

/** @param {string} text It waits for the clue that led to it, which is announced after a render. */
export function say(text) {
  queueMicrotask(() => announce(trueToTheme(text)));
}

/** It waits for the rest of the render, before which the room may be hidden. */
export function focusWords() {
  queueMicrotask(() => words.querySelector("p")?.focus({ preventScroll: true }));
}

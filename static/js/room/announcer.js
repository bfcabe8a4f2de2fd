// What only a screen reader is told.

import { all, byId, make } from "../lib/dom.js";
import { withLanguage } from "./word-set.js";

const KEPT_LINES = 3;

/**
 * Says something once to a screen reader. Each line is a new node, so equal lines are both heard.
 * @param {string} text
 */
export function announce(text) {
  // An open dialog makes the rest of the page inert.
  const region = all("dialog[open] .announcer").at(-1) ?? byId("announcer");
  region.append(make("p", {}, ...withLanguage(text)));
  if (region.children.length > KEPT_LINES) region.firstElementChild?.remove();
}

export function forgetAnnouncements() {
  byId("announcer").replaceChildren();
}

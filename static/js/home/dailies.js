// The dailies follow the date and the play. They are replaced in place, so nothing typed is lost.

import { all } from "../dom.js";
import { keepCurrent, mountPanels } from "../panels.js";
import { settle } from "../settle.js";
import { applyOptions } from "./options.js";

async function replaceCards() {
  let page;
  try {
    page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
  } catch {
    return; // The cards are still out of date, so this is tried again.
  }
  for (const card of all("[data-series]", page)) {
    const [old] = all(`[data-series="${card.dataset.series}"]`);
    const hadFocus = old.contains(document.activeElement);
    old.replaceWith(card);
    mountPanels(card);
    if (["today", "progress"].some((key) => card.dataset[key] !== old.dataset[key])) settle(card);
    if (hadFocus) all(".button", card)[0].focus();
  }
  applyOptions();
}

export function followDailies() {
  keepCurrent(replaceCards);
}

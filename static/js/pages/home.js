// The home page.

import { keepDailiesCurrent, mountDailyPanels } from "../lib/daily-panels.js";
import { all, make, setText } from "../lib/dom.js";
import { fetchPage } from "../lib/http.js";
import { remembered } from "../lib/options.js";
import { mountLists } from "../lib/practice.js";
import { registerWorker, watchSubscription } from "../lib/push.js";
import { settings } from "../lib/settings.js";
import { onSavedElsewhere } from "../lib/storage.js";
import { guardTaps } from "../lib/tap-guard.js";
import { gettext } from "../lib/translation.js";
import { mountInbox } from "./home-inbox.js";

/** The dailies are replaced in place, so nothing typed is lost. */
async function replaceCards() {
  const page = await fetchPage(`/${location.search}`); // It may name a language.
  if (!page) return; // The cards are still out of date, so this is tried again.
  for (const card of all("[data-series]", page)) {
    const [old] = all(`[data-series="${card.dataset.series}"]`);
    const hadFocus = old.contains(document.activeElement);
    old.replaceWith(card);
    mountDailyPanels(card);
    const isChanged = ["today", "progress"].some((key) => card.dataset[key] !== old.dataset[key]);
    if (isChanged) guardTaps(card);
    if (hadFocus) all(".button", card)[0].focus();
  }
  fillForms();
}

/** Adds to each form what the player chose for that kind of game last time. */
function fillForms() {
  for (const field of all("[data-filled]")) field.remove();
  /** @type {(form: HTMLElement, name: string, value: string) => void} */
  const add = (form, name, value) =>
    form.append(make("input", { type: "hidden", name, value, "data-filled": "" }));
  for (const form of all("[data-remembers]")) {
    add(form, "remembered", JSON.stringify(remembered(form.dataset.remembers ?? "")));
  }
  // It may be paired at once, before the player could choose.
  if (remembered("quick").rules === "colours") {
    for (const form of all("#quick-match")) add(form, "rules", "colours");
  }
  for (const form of all("[data-hard]")) {
    const isHard = settings()[/** @type {"hardMode" | "hardPractice"} */ (form.dataset.hard)];
    if (isHard) add(form, "hard", "true");
    setText(all("[data-chosen]", form)[0], isHard ? gettext("Hard mode") : "");
  }
}

mountLists();
mountDailyPanels(document);
fillForms();
onSavedElsewhere(fillForms);
keepDailiesCurrent(replaceCards);
mountInbox();
registerWorker().then(() => watchSubscription());

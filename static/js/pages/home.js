// The home page.

import { keepDailiesCurrent, mountDailyPanels } from "../lib/daily-panels.js";
import { all, byId } from "../lib/dom.js";
import { mountLists } from "../lib/practice.js";
import { registerWorker, watchSubscription } from "../lib/push.js";
import { changeSettings, settings } from "../lib/settings.js";
import { onSavedElsewhere } from "../lib/storage.js";
import { guardTaps } from "../lib/tap-guard.js";
import { mountInbox } from "./home-inbox.js";
import { applyOptions, mountOptions } from "./home-options.js";

/** The dailies are replaced in place, so nothing typed is lost. */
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
    mountDailyPanels(card);
    const isChanged = ["today", "progress"].some((key) => card.dataset[key] !== old.dataset[key]);
    if (isChanged) guardTaps(card);
    if (hadFocus) all(".button", card)[0].focus();
  }
  applyOptions();
}

/** newcomer.js decides whether the guided game is offered. */
function withdrawLessonOffer() {
  const offer = document.getElementById("lesson-offer");
  if (!offer?.offsetHeight || !settings().lessonSeen) return;
  if (offer.contains(document.activeElement)) byId("play-now").focus();
  offer.remove();
  guardTaps(all("main")[0]); // The buttons below have moved up.
}

function mountLessonOffer() {
  document.getElementById("lesson-dismiss")?.addEventListener("click", () => {
    changeSettings({ lessonSeen: true });
    withdrawLessonOffer();
  });
  onSavedElsewhere(withdrawLessonOffer);
}

mountLists();
mountDailyPanels(document);
mountOptions();
mountLessonOffer();
keepDailiesCurrent(replaceCards);
mountInbox();
registerWorker().then(() => watchSubscription());

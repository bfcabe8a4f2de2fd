// The daily's page: the countdown, the reminder, sharing, and a new badge.

import { countDown, keepPageCurrent, mountDailyPanels } from "../lib/daily-panels.js";
import { byId, make } from "../lib/dom.js";
import { mountReminder } from "../lib/reminder.js";
import { inTheme, offerSharing } from "../lib/share.js";

const countdown = byId("countdown");

mountDailyPanels(document);
keepPageCurrent(countdown.dataset.then);
const [remaining, localTime] = [make("strong", { role: "timer" }), make("span")];
countdown.replaceChildren("Next daily in ", remaining, ", at ", localTime, " your time.");
countDown(remaining, () => countdown, localTime);
if (document.getElementById("reminder")) mountReminder();

const text = document.getElementById("result-text");
if (text instanceof HTMLTextAreaElement) {
  const squares = text.value;
  const matchTheme = () => (text.value = inTheme(squares));
  matchTheme();
  byId("settings").addEventListener("change", matchTheme);
  offerSharing("result", text, () => ({ text: text.value }));
}

const celebration = document.getElementById("celebration");
if (celebration instanceof HTMLDialogElement) celebration.showModal();

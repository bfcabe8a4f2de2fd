// The daily's page: the countdown, the reminder, sharing, and a new badge.

import { countDown, keepPageCurrent, mountDailyPanels } from "../lib/daily-panels.js";
import { byId, make } from "../lib/dom.js";
import { mountReminder } from "../lib/reminder.js";
import { inTheme, offerSharing } from "../lib/share.js";
import { gettext, placed } from "../lib/translation.js";

const countdown = byId("countdown");

mountDailyPanels(document);
keepPageCurrent(countdown.dataset.then);
const [remaining, localTime] = [make("strong", { role: "timer" }), make("span")];
const sentence = gettext("Next daily in %(time_left)s, at %(time)s your time.");
countdown.replaceChildren(...placed(sentence, { time_left: remaining, time: localTime }));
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

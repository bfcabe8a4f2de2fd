// The daily's page: the countdown, sharing, and a new badge.

import { endOf } from "../lib/calendar.js";
import { serverNow } from "../lib/clock.js";
import { keepPageCurrent, mountDailyPanels } from "../lib/daily-panels.js";
import { byId, make, setText } from "../lib/dom.js";
import { inTheme, offerSharing } from "../lib/share.js";

const countdown = byId("countdown");
const { today = "", endsAt, then } = countdown.dataset;
const remaining = make("strong", { role: "timer" });
const localTime = make("span");

function tick() {
  const end = endOf(today, endsAt);
  const left = Math.ceil(Math.max(0, end - serverNow()) / 1000);
  const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  setText(remaining, parts.map((part) => String(part).padStart(2, "0")).join(":"));
  setText(localTime, new Date(end).toLocaleTimeString([], { timeStyle: "short" }));
}

mountDailyPanels(document);
keepPageCurrent(then);
countdown.replaceChildren("Next daily in ", remaining, ", at ", localTime, " your time.");
setInterval(tick, 1000);
tick();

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

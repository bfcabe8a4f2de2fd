// The daily's page: the countdown, sharing, and a new badge.

import { byId, make } from "./dom.js";
import { offerSharing } from "./share.js";

const countdown = byId("countdown");
const resetsAt = Date.parse(countdown.dataset.ends ?? "") + 1;
// The device's clock may be wrong; the server's decides when the day turns.
const clockOffset = Date.parse(countdown.dataset.now ?? "") - Date.now();
const remaining = make("strong", { role: "timer" });
const localTime = new Date(resetsAt).toLocaleTimeString([], { timeStyle: "short" });
countdown.replaceChildren("Next daily in ", remaining, `, at ${localTime} your time.`);

function tick() {
  const left = resetsAt - Date.now() - clockOffset;
  remaining.textContent = new Date(Math.max(0, left)).toISOString().slice(11, 19);
  if (left > 0) return;
  clearInterval(timer);
  // Already over on arrival: the server has not had the time zone, and would send this page again.
  if (!mayTurn) return;
  if (countdown.dataset.then) location.replace(countdown.dataset.then);
  else location.reload();
}

const mayTurn = resetsAt > Date.now() + clockOffset;
const timer = setInterval(tick, 1000);
tick();

const text = document.getElementById("result-text");
if (text instanceof HTMLTextAreaElement) {
  const squares = text.value;
  const matchTheme = () => {
    const contrast = document.documentElement.dataset.theme === "contrast";
    text.value = contrast ? squares.replaceAll("🟩", "🟦").replaceAll("🟨", "🟧") : squares;
  };
  matchTheme();
  byId("settings").addEventListener("change", matchTheme);
  offerSharing("result", text, () => ({ text: text.value }));
}

const celebration = document.getElementById("celebration");
if (celebration instanceof HTMLDialogElement) celebration.showModal();

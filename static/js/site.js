// What every page has: dialogs, and the settings in one of them.

import { chime, prepareChime } from "./chime.js";
import { all, byId } from "./dom.js";
import { csrfToken } from "./http.js";
import { changeSettings, settings } from "./settings.js";
import "./settle.js";
import { reportZone } from "./zone.js";

if (reportZone() && location.pathname.startsWith("/colours")) location.reload();

for (const button of all("[data-opens]")) {
  const dialog = byId(button.dataset.opens ?? "", HTMLDialogElement);
  button.addEventListener("click", () => dialog.showModal());
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (target === dialog && outside) dialog.close();
  });
}

// A second click would abandon the first answer, and with it the cookie of a new guest or account.
const RESUBMIT_AFTER_MS = 8000;
let submittedAt = -Infinity;
addEventListener("pageshow", () => (submittedAt = -Infinity));
addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.method !== "post") return;
  reportZone();
  const token = event.target.elements.namedItem("csrfmiddlewaretoken");
  if (token instanceof HTMLInputElement) token.value = csrfToken() || token.value;
  if (event.timeStamp - submittedAt < RESUBMIT_AFTER_MS) event.preventDefault();
  else submittedAt = event.timeStamp;
});

// Someone who has signed in on another tab is not asked to again.
const firstToken = csrfToken();
document.addEventListener("visibilitychange", () => {
  if (!firstToken || csrfToken() === firstToken) return;
  for (const prompt of all(".sign-in, #account-offer")) prompt.remove();
});

const note = byId("settings-note");

for (const choice of /** @type {HTMLInputElement[]} */ (all("#settings [name=theme]"))) {
  choice.checked = choice.value === settings().theme;
  choice.addEventListener("change", () => {
    changeSettings({ theme: choice.value });
    document.documentElement.dataset.theme = choice.value;
  });
}

const sound = byId("setting-sound", HTMLInputElement);
sound.checked = settings().sound;
sound.addEventListener("change", () => {
  changeSettings({ sound: sound.checked });
  if (!sound.checked) return;
  prepareChime();
  chime();
});

const notify = byId("setting-notify", HTMLInputElement);
notify.checked = settings().notify;
notify.addEventListener("change", async () => {
  note.textContent = "";
  if (notify.checked && (await window.Notification?.requestPermission()) !== "granted") {
    notify.checked = false;
    note.textContent = "This browser does not allow notifications from this site.";
  }
  changeSettings({ notify: notify.checked });
});

byId("setting-hints").addEventListener("click", () => {
  changeSettings({ seenHints: [] });
  note.textContent = "The hints will show again in your next game.";
});

// What every page has: dialogs, the settings in one of them, guarded forms, and its own scripts.

import { reportZone } from "./calendar.js";
import { all, byId } from "./dom.js";
import { showFirstError } from "./errors.js";
import { csrfToken } from "./http.js";
import { awaitedRace } from "./race.js";
import "./seek-stopped.js";
import { changeSettings, onSettingsChange, settings } from "./settings.js";
import { chime, prepareChime } from "./sound.js";
import { gettext } from "./translation.js";
import "./tap-guard.js";

/** A racer who has wandered off is still told when a round begins. */
function watchForRounds() {
  if (document.getElementById("race-clock")) return; // This page follows its race itself.
  const reviewed = document.querySelector("meta[name=race]")?.getAttribute("content");
  const code = awaitedRace() ?? reviewed;
  if (!code) return;
  import("./race-alert.js").then(({ alertToRounds }) => alertToRounds(code, code === reviewed));
}

if (reportZone() && location.pathname.startsWith("/colours")) location.reload();

showFirstError();
watchForRounds();

for (const button of all("[data-opens]")) {
  const dialog = byId(button.dataset.opens ?? "", HTMLDialogElement);
  button.addEventListener("click", () => dialog.showModal());
}

for (const dialog of document.querySelectorAll("dialog")) {
  // By where the press began, since a selection of text may be dragged beyond the edge.
  let beganOutside = false;
  dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    beganOutside = x < box.left || x > box.right || y < box.top || y > box.bottom;
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog && beganOutside) dialog.close();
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
const notify = byId("setting-notify", HTMLInputElement);
/** Each is named after its setting. */
const controls = /** @type {HTMLInputElement[]} */ (all("#settings input"));

function showSettings() {
  /** @type {Record<string, unknown>} */
  const chosen = settings();
  for (const control of controls) control.checked = chosen[control.name] === valueOf(control);
}

/** @param {HTMLInputElement} control What its setting holds when it is checked. */
function valueOf({ type, value }) {
  return type === "radio" ? value : true;
}

showSettings();
onSettingsChange(showSettings);

for (const control of controls.filter((other) => other !== notify)) {
  control.addEventListener("change", () => {
    changeSettings({ [control.name]: control.checked && valueOf(control) });
  });
}

let theme = settings().theme;
onSettingsChange(() => {
  if (theme === settings().theme) return;
  theme = settings().theme;
  // As theme.js has it at the start.
  const wantsContrast = theme === "auto" && matchMedia("(prefers-contrast: more)").matches;
  document.documentElement.dataset.theme = wantsContrast ? "contrast" : theme;
});

byId("setting-sound").addEventListener("change", () => {
  if (!settings().sound) return;
  prepareChime();
  chime();
});

notify.addEventListener("change", async () => {
  note.textContent = "";
  if (notify.checked && (await window.Notification?.requestPermission()) !== "granted") {
    notify.checked = false;
    note.textContent = gettext("This browser does not allow notifications from this site.");
  }
  changeSettings({ notify: notify.checked });
});

byId("setting-tips").addEventListener("click", () => {
  changeSettings({ seenHints: [] });
  note.textContent = gettext("The tips will show again in your next game.");
});

/**
 * Runs the scripts that the page names with `<meta name="script" content="NAME">`, in its order.
 * They are all in the bundle already: `import()` only keeps the others from running.
 * @param {Record<string, () => unknown>} scripts By name.
 */
export function runScripts(scripts) {
  for (const meta of all("meta[name=script]")) scripts[meta.getAttribute("content") ?? ""]();
}

// Setting a quiz, and its page, which catches up when its reader comes back to it.

import { showDeadlines } from "../lib/calendar.js";
import { all, byId, closest, make } from "../lib/dom.js";
import { fetchPage } from "../lib/http.js";
import { onReturn } from "../lib/navigation.js";
import { mountInvite } from "../lib/share.js";
import { guardTaps } from "../lib/tap-guard.js";

/** @param {HTMLElement} options */
function sumUp(options) {
  // A language goes by its own name, as it does in the list.
  const chosen = all(":checked", options).map(({ lang, dataset, textContent }) =>
    lang ? make("span", { lang }, textContent) : (dataset.short ?? textContent),
  );
  byId("options-chosen").replaceChildren(...chosen.flatMap((one) => [" · ", one]).slice(1));
}

/** @param {HTMLElement} picks */
function mountPicks(picks) {
  const boxes = /** @type {HTMLInputElement[]} */ (all("input", picks));
  picks.addEventListener("click", (event) => {
    const run = closest(event, "[data-first]")?.dataset;
    if (run) {
      const inRun = boxes.slice(Math.max(Number(run.first) - 1, 0), Number(run.last));
      for (const box of boxes) box.checked = inRun.includes(box);
      for (const box of [inRun.at(-1), inRun[0]]) box?.scrollIntoView({ block: "nearest" });
    }
    byId("pick-count").textContent = String(all(":checked", picks).length);
  });
}

async function catchUp() {
  const fresh = await fetchPage(location.pathname);
  if (!fresh) return;
  showDeadlines(fresh);
  const focused = document.activeElement?.id;
  for (const old of all("[data-live]")) {
    const part = fresh.getElementById(old.id);
    if (!part || part.textContent === old.textContent) continue;
    old.replaceWith(part);
    guardTaps(part);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

for (const options of all("#quiz-options")) {
  sumUp(options);
  options.addEventListener("change", () => sumUp(options));
}
all("#picks").forEach(mountPicks);
mountInvite();
showDeadlines(document);
if (all("[data-live]").length) onReturn(catchUp);

// Has the server analyse the games that nobody reviewed, a few at a time.

import { all } from "./dom.js";
import { csrfToken } from "./http.js";
import { gettext } from "./translation.js";

/** @param {HTMLElement} part */
async function fillIn(part) {
  while (part.dataset.catchUp) {
    const reply = await fetch(part.dataset.catchUp, {
      method: "POST",
      headers: { "X-CSRFToken": csrfToken() },
    });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const fuller = page.getElementById(part.id);
    if (!fuller) throw new Error(`No #${part.id} came back.`);
    part.replaceWith(fuller);
    part = fuller;
  }
}

/** @param {string} id Of a part of the page whose `data-catch-up` is where to get a fuller one. */
export function completeAnalysis(id) {
  const part = document.getElementById(id);
  if (!part) return;
  fillIn(part).catch(() => {
    for (const note of all("#skill-waiting")) {
      note.textContent = gettext(
        "Some games could not be added just now. Reload the page to try again.",
      );
    }
  });
}

// The parts of a player's own profile that the server cannot fill in at once.

import { all } from "./dom.js";
import { csrfToken } from "./http.js";
import "./lists.js";
import { settings } from "./settings.js";

// A review shows the word, so a lost duel opens at its result, where the word is face down.
for (const link of settings().faceDown ? all("[data-lost]") : []) {
  link.setAttribute("href", link.dataset.lost ?? "");
}

// Only this browser knows whether it has a record by level.
for (const record of all("[data-practice]")) {
  if (!record.textContent) continue;
  for (const part of ["li", "section"]) record.closest(part)?.removeAttribute("hidden");
}

/**
 * Has the server analyse the games that nobody reviewed, a few at a time.
 * @param {HTMLElement} plot
 */
async function catchUp(plot) {
  while (plot.dataset.catchUp) {
    const reply = await fetch(plot.dataset.catchUp, {
      method: "POST",
      headers: { "X-CSRFToken": csrfToken() },
    });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const fuller = page.getElementById(plot.id);
    if (!fuller) throw new Error("No plot came back.");
    plot.replaceWith(fuller);
    plot = fuller;
  }
}

const plot = document.getElementById("skill-plot");
if (plot) {
  catchUp(plot).catch(() => {
    for (const note of all("#skill-waiting")) {
      note.textContent = "Some games could not be added just now. Reload the page to try again.";
    }
  });
}

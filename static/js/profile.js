// The parts of a player's own profile that the server cannot fill in at once.

import { catchUp } from "./catch-up.js";
import { all } from "./dom.js";
import "./lists.js";
import { settings } from "./settings.js";

// A review shows the word, so a lost duel opens at its result, where the word is face down.
for (const link of settings().faceDown ? all("[data-lost]") : []) {
  link.setAttribute("href", link.dataset.lost ?? "");
}

// The browser may have results by level that the server does not.
function revealRecords() {
  for (const record of all("[data-practice]")) {
    if (!record.textContent) continue;
    for (const part of ["li", "section"]) record.closest(part)?.removeAttribute("hidden");
  }
}

revealRecords();
addEventListener("practice-synced", revealRecords);

catchUp("skill-plot");

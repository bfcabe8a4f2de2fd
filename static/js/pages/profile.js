// The parts of a player's own profile that the server cannot fill in at once.

import { completeAnalysis } from "../lib/analysis.js";
import { all } from "../lib/dom.js";
import { mountLists } from "../lib/practice.js";
import { settings } from "../lib/settings.js";

mountLists();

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

completeAnalysis("skill-plot");

// For the pages that list games and results.

import { all } from "./dom.js";
import { practiceSummary } from "./practice.js";

for (const line of all("[data-practice]")) {
  line.textContent = practiceSummary(Number(line.dataset.practice)) || line.textContent;
}

// A page restored by Back would list games as they were.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});

import { all } from "./dom.js";
import { practiceSummary } from "./practice.js";

for (const line of all("[data-practice]")) {
  line.textContent = practiceSummary(Number(line.dataset.practice));
}

// A page restored by Back would list games as they were.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});

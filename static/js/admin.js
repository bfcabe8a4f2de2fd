// The admin: a report's analysis, and what two of its own widgets leave out for a screen reader.

import { completeAnalysis } from "./lib/analysis.js";

completeAnalysis("skill");

// The admin builds its lists of choices when the page has loaded.
addEventListener("load", () =>
  setTimeout(() => {
    for (const icon of document.querySelectorAll("span.help-tooltip[aria-label]")) {
      icon.setAttribute("role", "img");
    }
  }),
);

for (const input of document.querySelectorAll(".datetime input")) {
  const field = input.closest(".form-row")?.querySelector("label, legend")?.textContent ?? "";
  input.setAttribute("aria-label", `${field} ${input.matches(".vDateField") ? "date" : "time"}`);
}

// For the pages that list games and results.

import { all, setText } from "./dom.js";
import { practiceSummary } from "./practice.js";

const records = all("[data-practice]").map((line) => ({ line, blank: line.textContent ?? "" }));

/**
 * @param {Node} root
 * @param {string} [rules]
 */
export function showPracticeRecords(root, rules) {
  for (const { line, blank } of records.filter((record) => root.contains(record.line))) {
    setText(line, practiceSummary(line.dataset.practice ?? "", rules) || blank);
  }
}

showPracticeRecords(document);

// A page restored by Back would list games as they were.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});

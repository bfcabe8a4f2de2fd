// For the pages that list games and results.

import { all, setText } from "./dom.js";
import { practiceSummary } from "./practice.js";

/**
 * @param {ParentNode} root
 * @param {string} [rules]
 */
export function showPracticeRecords(root, rules) {
  for (const line of all("[data-practice]", root)) {
    setText(line, practiceSummary(line.dataset.practice ?? "", rules));
  }
}

showPracticeRecords(document);
addEventListener("practice-synced", () => showPracticeRecords(document));

// A page restored by Back would list games as they were.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});

// Bringing an error into view, on a page that is longer than the screen.

import { all } from "./dom.js";

/** @param {HTMLElement} error */
export function showError(error) {
  const { top, bottom } = error.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) error.scrollIntoView({ block: "center" });
}

/** A refused form comes back as a new page, which opens at its top. */
export function showFirstError() {
  // By the first frame the browser has scrolled to any field with `autofocus`.
  requestAnimationFrame(() => {
    const [error] = all("main .error:not(:empty)");
    if (error) showError(error);
  });
}

// How the player came to this page. Going Back or Forward must never start a seek.

/** @returns {"navigate" | "reload" | "back_forward" | undefined} */
export function wayHere() {
  const [entry] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));
  return entry?.type;
}

/** @param {() => void} forget Removes whatever would make a reload of this page seek. */
export function reloadIfRestored(forget) {
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    forget();
    location.reload();
  });
}

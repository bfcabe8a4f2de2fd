// How a player comes to a page, or back to one that may be out of date by then.

// A window can stay in front, and focused, while its player goes on with another device.
const ABSENCE_MS = 30_000;
// One return raises several events.
const SAME_RETURN_MS = 1000;

/** @param {() => void} listener Called once for each return. */
export function onReturn(listener) {
  let [touchedAt, returnedAt] = [Date.now(), -Infinity];

  function welcome() {
    touchedAt = Date.now();
    if (document.hidden) returnedAt = -Infinity;
    else if (performance.now() - returnedAt > SAME_RETURN_MS) {
      returnedAt = performance.now();
      listener();
    }
  }

  function touch() {
    // By the date, because the steady clock may stand still while a device sleeps.
    if (Math.abs(Date.now() - touchedAt) > ABSENCE_MS) welcome();
    touchedAt = Date.now();
  }

  document.addEventListener("visibilitychange", welcome);
  addEventListener("focus", welcome);
  addEventListener("blur", () => (returnedAt = -Infinity));
  addEventListener("pageshow", ({ persisted }) => persisted && welcome());
  for (const gesture of ["pointerdown", "pointermove", "keydown"]) addEventListener(gesture, touch);
}

/**
 * How the player came to this page. Going Back or Forward must never start a seek.
 * @returns {"navigate" | "reload" | "back_forward" | undefined}
 */
export function navigationType() {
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

// For a page that is watched and not touched.

/** A browser allows it only at https:// or on the server's own computer. */
export function keepScreenAwake() {
  // The lock is lost whenever the tab is hidden, and a low battery may refuse it.
  const hold = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", hold);
  hold();
}

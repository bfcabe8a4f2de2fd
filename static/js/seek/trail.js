// A tab notes that it is seeking, so that the next page can say so if it does not carry the seek on.

const KEY = "wordgame:seeking";

/** @returns {string} The rule set in which this tab was seeking, or "". */
export function trail() {
  try {
    return sessionStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} rules Empty once the seek is over. */
export function leaveTrail(rules) {
  try {
    if (rules) sessionStorage.setItem(KEY, rules);
    else sessionStorage.removeItem(KEY);
  } catch {
    // Storage is blocked.
  }
}

async function tellIfStopped() {
  const rules = trail();
  if (!rules || document.querySelector("[data-seeks]")) return;
  const stopped = await import("./stopped.js").catch(() => null);
  if (!stopped) return;
  await stopped.tellOfStop(rules);
  leaveTrail("");
}

// It also fires on a page that Back has restored.
addEventListener("pageshow", tellIfStopped);

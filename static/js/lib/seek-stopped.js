// A tab notes that it is seeking. If its next page does not carry the seek on, that page makes sure
// that the search has stopped, and says so.

import { make } from "./dom.js";
import { request } from "./http.js";
import { loadInTab, saveInTab } from "./storage.js";
import { guardTaps } from "./tap-guard.js";
import { gettext } from "./translation.js";

const ANSWER_MS = 300;
// Beside the bundle that this runs in.
const STYLES = new URL("seek.css", import.meta.url).href;
const KEY = "seeking";

/** `seek.js` answers in any tab that is seeking. */
async function goesOnInAnotherTab() {
  const otherTabs = new BroadcastChannel("wordgame:seek");
  const answered = await new Promise((resolve) => {
    otherTabs.onmessage = ({ data }) => data.rules && resolve(true);
    otherTabs.postMessage({ isAsking: true });
    setTimeout(resolve, ANSWER_MS, false);
  });
  otherTabs.close();
  return answered;
}

/**
 * @param {string} text
 * @param {string} label
 * @param {string} href
 */
function show(text, label, href) {
  const close = make("button", { type: "button", "aria-label": gettext("Dismiss") }, "×");
  const parts = [make("p", {}, text), make("a", { href }, label), close];
  const banner = make("div", { class: "seek-stopped", role: "alert" }, ...parts);
  close.addEventListener("click", () => banner.remove());
  addEventListener("pagehide", () => banner.remove());
  const sheet = make("link", { rel: "stylesheet", href: STYLES });
  sheet.onload = sheet.onerror = () => {
    document.body.prepend(banner);
    guardTaps(document.body); // Everything has moved down.
  };
  document.head.append(sheet);
}

/** @param {string} query */
async function tellOfStop(query) {
  if (await goesOnInAnotherTab()) return;
  // A seek that was kept alive by polling would otherwise stay in its pool for a while.
  const { code } = await request("/api/seek/cancel?keep_place", {}).catch(() => ({}));
  if (!code)
    show(
      gettext("Your search for an opponent has stopped."),
      gettext("Look again"),
      `/quick?${query}`,
    );
  else if (location.pathname !== `/g/${code}`) {
    show(
      gettext("An opponent was found just as you left."),
      gettext("Go to your match"),
      `/g/${code}`,
    );
  }
}

/** @returns {string} The pool in which this tab was seeking, as a query, or "". */
export function notedSeek() {
  return loadInTab(KEY);
}

/** @param {string} query Empty once the seek is over. */
export function noteSeeking(query) {
  saveInTab(KEY, query);
}

async function tellIfStopped() {
  const query = notedSeek();
  if (!query || document.querySelector("[data-seeks]")) return;
  await tellOfStop(query);
  noteSeeking("");
}

// It also fires on a page that Back has restored.
addEventListener("pageshow", tellIfStopped);

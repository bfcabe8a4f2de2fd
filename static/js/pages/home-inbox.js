// The inbox keeps itself up to date, over one socket. The server draws it.

import { serverNow } from "../lib/clock.js";
import { all, byId, closest, setText } from "../lib/dom.js";
import { showError, showRefusal } from "../lib/errors.js";
import { leftInWords } from "../lib/format.js";
import { Refusal, request } from "../lib/http.js";
import { mirrorInbox } from "../lib/push.js";
import { socketFor } from "../lib/socket.js";
import { guardTaps } from "../lib/tap-guard.js";
import { ngettext } from "../lib/translation.js";

const PARTS = ["group-up", "next-up", "open-games", "quizzes"];
const TICK_MS = 1000;

const usualTitle = document.title;
/** @type {number | undefined} */
let counted;

/** @param {HTMLElement} part What can be pressed in it, and where that leads. */
function controlsOf(part) {
  return all("a, button", part)
    .map((control) => control.getAttribute("href") ?? JSON.stringify(control.dataset))
    .join();
}

/** @param {ParentNode} root The server's words for the time left go stale between its frames. */
function countDown(root) {
  for (const time of all("time[data-left]", root)) {
    setText(time, leftInWords(Date.parse(time.getAttribute("datetime") ?? "") - serverNow()));
  }
}

/** @param {string} html */
function draw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  countDown(fresh);
  for (const id of PARTS) {
    const [old, part] = [byId(id), fresh.getElementById(id)];
    if (!part || part.isEqualNode(old)) continue;
    const focused = old.contains(document.activeElement) ? document.activeElement : null;
    // Everything below it may move, so the whole page waits.
    if (controlsOf(old) !== controlsOf(part)) guardTaps(all("main")[0]);
    old.replaceWith(part);
    if (!focused) continue;
    const same = all("a, button", part).find((control) => control.id === focused.id);
    (same ?? all("a", part)[0] ?? all(".ways .button")[0]).focus({ preventScroll: true });
  }
}

/** @param {string} message Why the inbox is not being kept up to date. */
function showLimit(message) {
  const line = byId("inbox-limit");
  if (line.hidden !== !message) guardTaps(all("main")[0]); // Everything below it moves.
  line.hidden = !message;
  setText(line, message);
}

/** @param {import("../lib/push.js").Inbox & {html?: string}} inbox */
function show(inbox) {
  const { count, html } = inbox;
  showLimit("");
  if (html) draw(html);
  mirrorInbox(inbox);
  document.title = count ? `(${count}) ${usualTitle}` : usualTitle;
  const isMore = counted !== undefined && count > counted;
  setText(
    byId("inbox-news"),
    isMore ? ngettext("%(count)s game waits for you.", "%(count)s games wait for you.", count) : "",
  );
  counted = count;
}

function hideAll() {
  for (const id of PARTS) byId(id).hidden = true;
  show({ games: [], count: 0 });
}

const socket = socketFor({
  path: () => "/ws/inbox?html",
  aliveMs: 20_000,
  onFrame: (frame) => frame.type === "inbox" && show(frame),
  onLimit: showLimit,
  onRefused: hideAll,
});

/** @param {Event} event */
async function onPress(event) {
  const button = closest(event, "[data-declines], [data-clears], [data-withdraws]");
  if (!button) return;
  const { declines, clears, withdraws } = button.dataset;
  setText(byId("inbox-error"), "");
  try {
    if (declines) await request(`/api/games/${declines}/commands`, { type: "cancel" });
    else if (withdraws) await request(`/api/seek/cancel?${withdraws}`, {});
    else await request("/api/inbox/seen", { codes: clears?.trim().split(" ") });
    if (!socket.isLive()) location.reload();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(byId("inbox-error"), error);
    showError(byId("inbox-error"));
  }
}

export function mountInbox() {
  document.addEventListener("click", onPress);
  setInterval(() => document.hidden || countDown(document), TICK_MS);
  if ("player" in byId("inbox-news").dataset) socket.connect();
  else mirrorInbox({ games: [], count: 0 });
}

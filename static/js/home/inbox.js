// The inbox keeps itself up to date, over one socket. The server draws it.

import { mirrorInbox } from "../app/device.js";
import { all, byId, closest, plural, setText } from "../dom.js";
import { Refusal, request } from "../http.js";
import { settle } from "../settle.js";

// The server says something every 20 seconds.
const SILENCE_MS = 50_000;
const BACKOFF_MS = { first: 4000, most: 30_000 };
const NO_PLAYER = 4403;
const PARTS = ["next-up", "open-games"];

const usualTitle = document.title;
/** @type {WebSocket | undefined} */
let socket;
let failures = 0;
let timer = 0;
/** @type {number | undefined} */
let counted;

/** @param {HTMLElement} part What can be pressed in it, and where that leads. */
function controlsOf(part) {
  return all("a, button", part)
    .map((control) => control.getAttribute("href") ?? JSON.stringify(control.dataset))
    .join();
}

/** @param {string} html */
function draw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const id of PARTS) {
    const [old, part] = [byId(id), fresh.getElementById(id)];
    if (!part || part.isEqualNode(old)) continue;
    const focused = old.contains(document.activeElement) ? document.activeElement : null;
    // Everything below it may move, so the whole page waits.
    if (controlsOf(old) !== controlsOf(part)) settle(all("main")[0]);
    old.replaceWith(part);
    if (!focused) continue;
    const same = all("a, button", part).find((control) => control.id === focused.id);
    (same ?? all("a", part)[0] ?? byId("play-now")).focus({ preventScroll: true });
  }
}

/** @param {import("../app/device.js").Inbox & {html?: string}} inbox */
function show(inbox) {
  const { count, html } = inbox;
  if (html) draw(html);
  mirrorInbox(inbox);
  document.title = count ? `(${count}) ${usualTitle}` : usualTitle;
  const isMore = counted !== undefined && count > counted;
  setText(
    byId("inbox-news"),
    isMore ? `${plural(count, "game waits", "games wait")} for you.` : "",
  );
  counted = count;
}

/** @param {number} ms */
function connectIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(connect, ms);
}

function connect() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  try {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/inbox?html`);
  } catch {
    return; // Sockets are blocked, so the inbox stays as the page brought it.
  }
  connectIn(SILENCE_MS);
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.type === "error") return;
    failures = 0;
    connectIn(SILENCE_MS);
    if (frame.type === "inbox") show(frame);
  };
  socket.onclose = ({ code }) => {
    const { first, most } = BACKOFF_MS;
    if (code !== NO_PLAYER)
      return connectIn(Math.random() * Math.min(most, first * 2 ** failures++));
    clearTimeout(timer);
    for (const id of PARTS) byId(id).hidden = true;
    show({ games: [], count: 0 });
  };
}

/** @param {Event} event */
async function onPress(event) {
  const button = closest(event, "[data-declines], [data-clears]");
  if (!button) return;
  const { declines, clears } = button.dataset;
  setText(byId("inbox-error"), "");
  try {
    if (declines) await request(`/api/games/${declines}/commands`, { type: "cancel" });
    else await request("/api/inbox/seen", { codes: clears?.trim().split(" ") });
    if (socket?.readyState !== WebSocket.OPEN) location.reload();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(byId("inbox-error"), error.message);
  }
}

export function mountInbox() {
  document.addEventListener("click", onPress);
  // A socket may have died in a sleep, and another tab may have made or changed the player.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  if ("player" in byId("inbox-news").dataset) connect();
  else mirrorInbox({ games: [], count: 0 });
}

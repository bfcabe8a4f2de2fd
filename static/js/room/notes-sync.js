// Keeping the notes on the server too. The browser's copy is still the one that the board uses.

import { Refusal, request } from "../lib/http.js";
import { onReturn } from "../lib/navigation.js";
import { load, save } from "../lib/storage.js";
import { proofShown } from "./marks.js";
import { padKey, withoutSpentDraft, writePad } from "./notes.js";
import { loadPad, readPad } from "./pad.js";
import { arrange } from "./slots.js";
import { isSharedDevice, onChange, sides, state, update } from "./state.js";

/** @import { Pad } from "./types" */

const PAUSE_MS = 1500;
const RETRY_MS = 15_000;
/** A guest has no other device that could want the draft, so it goes when they leave the page. */
const CAN_WAIT = document.body.dataset.account ? {} : { frame: "", typed: "" };

const path = `/api/games/${state.code}/notes`;
let hasRead = false;
let isBusy = false;
let timer = 0;

/**
 * @param {unknown} one
 * @param {unknown} other
 */
function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/**
 * What this device has changed since `base` is made again on top of the server's notes.
 * @param {Pad} base
 * @param {Pad} mine
 * @param {Pad} theirs
 * @returns {Pad}
 */
function merge(base, mine, theirs) {
  /** @type {(pad: Pad, letter: string) => string | undefined} */
  const noteOn = (pad, letter) =>
    pad.noted.includes(letter) ? "noted" : pad.crossed.includes(letter) ? "crossed" : undefined;
  /** @type {(note: "noted" | "crossed") => string[]} */
  const lettersWith = (note) =>
    [...new Set([...theirs[note], ...mine[note]])].filter((letter) => {
      const isChanged = noteOn(mine, letter) !== noteOn(base, letter);
      return noteOn(isChanged ? mine : theirs, letter) === note;
    });
  /** @type {(...fields: (keyof Pad)[]) => Pad} */
  const whoeverChanged = (...fields) =>
    fields.every((field) => isSame(mine[field], base[field])) ? theirs : mine;
  const { frame, typed } = whoeverChanged("frame", "typed");
  return {
    noted: lettersWith("noted"),
    crossed: lettersWith("crossed"),
    slots: whoeverChanged("slots").slots,
    ordersOpen: whoeverChanged("ordersOpen").ordersOpen,
    frame,
    typed,
  };
}

/**
 * A second try at the same word begins with the notes of the first. The server copies its own too,
 * but the browser's may be newer, and are the only ones of a game on one device.
 */
function inheritNotes() {
  const { view, origin } = state;
  if (!view?.branch || origin?.deal !== "same") return;
  const [from, to] = [`notes:${view.branch.code}:${origin.seat}`, `notes:${view.code}:0`];
  if (!load(from).savedAt || load(to).savedAt || load(`${to}:synced`).savedAt) return;
  const savedAt = Date.now();
  save(to, { ...load(from), savedAt });
  // So that only what this browser had changed is laid over the server's copy.
  save(`${to}:synced`, { pad: load(`${from}:synced`).pad, savedAt });
}

/** @param {Pad} pad As the board would show it now, so that a guess alone changes nothing. */
function current(pad) {
  const { mine } = sides();
  return readPad({ ...withoutSpentDraft(pad), slots: mine ? arrange(proofShown(mine), pad) : [] });
}

/** @param {string} key The server's copy as last seen, and this device's. */
function copies(key) {
  const { revision, pad } = load(`${key}:synced`);
  return {
    revision: Number(revision) || 0,
    base: current(readPad(pad ?? {})),
    mine: current(loadPad(key)),
  };
}

/** @param {string} key */
async function exchange(key) {
  const { revision, base, mine } = copies(key);
  const before = load(`${key}:synced`);
  const { unanswered, device = Math.random().toString(36).slice(2, 14) } = before;
  // A save that had no reply, as when the page closed, has to be accounted for before the next.
  const isSaving = !unanswered && !isSame(base, mine);
  if (isSaving) save(`${key}:synced`, { ...before, device, unanswered: mine, savedAt: Date.now() });
  const sent = isSaving ? { revision, device, pad: mine } : undefined;
  const reply = await request(path, sent, { keepalive: true });
  const now = current(loadPad(key));
  const shared =
    unanswered && reply.devices[device] > revision ? current(readPad(unanswered)) : base;
  // A server that has nothing, as after a restore, has deleted nothing.
  const isNews = reply.pad && !reply.saved && reply.revision !== revision;
  const merged = isNews ? merge(shared, now, current(readPad(reply.pad))) : now;
  save(`${key}:synced`, { device, revision: reply.revision, pad: reply.pad, savedAt: Date.now() });
  if (isSame(merged, now)) return;
  writePad(merged);
  update({ selectedSlot: null });
}

async function sync() {
  const key = padKey();
  if (!key || isBusy) return;
  clearTimeout(timer);
  [isBusy, hasRead, timer] = [true, true, 0];
  try {
    await exchange(key);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    timer = setTimeout(sync, RETRY_MS);
  } finally {
    isBusy = false;
  }
  syncSoon();
}

/** @param {Partial<Pad>} [ignored] Put in the place of the fields that are not to be compared. */
function isUnsent(ignored) {
  const key = padKey();
  const { base, mine } = key ? copies(key) : {};
  return !isSame({ ...base, ...ignored }, { ...mine, ...ignored });
}

function syncSoon() {
  if (isSharedDevice() || (!state.view?.opponent?.locked && !state.view?.puzzle)) return;
  if (!hasRead) sync();
  else if (!timer && !isBusy && isUnsent(CAN_WAIT)) timer = setTimeout(sync, PAUSE_MS);
}

inheritNotes();
onChange(syncSoon);
syncSoon();
onReturn(() => hasRead && sync());
document.addEventListener("visibilitychange", () => {
  if (document.hidden && hasRead && isUnsent()) sync();
});

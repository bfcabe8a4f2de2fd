// Keeping the notes on the server too. The browser's copy is still the one that the board uses.

import { Refusal, request } from "../../http.js";
import { onReturn } from "../../returning.js";
import { load, save } from "../../storage.js";
import { isSharedDevice, onChange, sides, state, update } from "../state.js";
import { proofShown } from "./marks.js";
import { isSame, merge } from "./merging.js";
import { padKey, withoutSpentDraft, writePad } from "./notes.js";
import { loadPad, readPad } from "./pad.js";
import { arrange } from "./slots.js";

/** @import { Pad } from "../types" */

const PAUSE_MS = 1500;
const RETRY_MS = 15_000;
/** A guest has no other device that could want the draft, so it goes when they leave the page. */
const CAN_WAIT = document.body.dataset.account ? {} : { frame: "", typed: "" };

const path = `/api/games/${state.code}/notes`;
let hasRead = false;
let isBusy = false;
let timer = 0;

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

state.synced = !isSharedDevice();
onChange(syncSoon);
syncSoon();
onReturn(() => hasRead && sync());
document.addEventListener("visibilitychange", () => {
  if (document.hidden && hasRead && isUnsent()) sync();
});

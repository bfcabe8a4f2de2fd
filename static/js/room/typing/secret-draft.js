// The letters of a secret that is not locked yet. They outlast a visit to another page, such as the
// one for choosing a name, but not the tab. On a shared device they are never kept.

import { readPad } from "../notes/pad.js";
import { isSharedDevice, onChange, state } from "../state.js";

// A visitor will have the second seat.
const key = `wordgame:secret:${state.code}:${state.view?.you.seat ?? 1}`;

function isChoosing() {
  return !isSharedDevice() && (state.view?.can.includes("lock") ?? true);
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // It is blocked or full, and five letters are soon typed again.
  }
}

/** Call once the pad is in place. */
export function mountSecretDraft() {
  withStorage((storage) => {
    if (isChoosing()) state.pad = readPad({ typed: storage.getItem(key) });
  });
  onChange(() => {
    // A word that is on its way may be locked by now.
    const isKept = isChoosing() && state.pad.typed && !state.sending;
    withStorage((storage) =>
      isKept ? storage.setItem(key, state.pad.typed) : storage.removeItem(key),
    );
  });
}

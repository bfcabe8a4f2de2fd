// The browser's storage, made never to throw. What `save` cannot store is kept for this page.
//
// What a release has stored must open in every later one, so readers ignore unknown or broken
// fields. Each key has the prefix, and each value is JSON.
//
//   settings, options, lesson   the player's settings, last options of each mode and place in the guide
//   sanctions                   the moderators' notices that have been seen
//   practice                    results that only this browser has; it is read, and never added to
//   practice:account            a copy of the server's practice record
//   notes:CODE:SEAT             a seat's notes; with :synced, the server's copy as last seen; with
//                               :unsent, its chat lines that are yet to go
//   notes:CODE:turned           the word that the loser did not find has been shown
//   notes:offer:ID              a stranger's offer to type freely has been seen
//   push, push-offer            when the subscription was last renewed, and alerts last declined
//   device-offer                a guest has declined to link a device
//   race                        the race last shown, and until when other pages follow it
//
// A tab's sessionStorage has `seeking`, and `secret:CODE:SEAT` for the letters of a secret until it
// is sent (never in Pass & Play), then a space and their word set if that is known. The service
// worker has the caches `offline-VERSION` and `alerts`.

const PREFIX = "wordgame:";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {Record<string, any>} Empty when nothing usable is stored.
 */
export function load(key) {
  try {
    const value = JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "{}");
    return value && typeof value === "object" && !Array.isArray(value) ? value : {};
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** @param {string} key */
export function loadInTab(key) {
  try {
    return sessionStorage.getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} text Empty to forget it.
 */
export function saveInTab(key, text) {
  try {
    if (text) sessionStorage.setItem(PREFIX + key, text);
    else sessionStorage.removeItem(PREFIX + key);
  } catch {
    // It is blocked or full, and holds nothing that a player would miss for long.
  }
}

/** @type {boolean | undefined} */
let passedTrial;

/** Whether what is saved outlasts this page: storage is neither blocked nor full. */
export function isLasting() {
  if (passedTrial === undefined) {
    try {
      localStorage.setItem(`${PREFIX}trial`, "{}");
      localStorage.removeItem(`${PREFIX}trial`);
      passedTrial = true;
    } catch {
      passedTrial = false;
    }
  }
  return passedTrial && unsaved.size === 0;
}

/**
 * @param {string} group The start of the keys to look at.
 * @param {(value: Record<string, any>) => boolean} isStale
 */
export function prune(group, isStale) {
  try {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(PREFIX + group) && isStale(load(name.slice(PREFIX.length)))) {
        localStorage.removeItem(name);
      }
    }
  } catch {
    // Storage is blocked, so there is nothing to prune.
  }
}

/** @param {(key: string) => void} listener Called when another tab saves. */
export function onSavedElsewhere(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

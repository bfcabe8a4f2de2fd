// The practice record comes from the server, which has every game, whatever the browser has missed.

import { Refusal, request } from "./http.js";
import { onReturn } from "./navigation.js";
import { keepCopy, knownRecord } from "./practice.js";

/** @param {Record<string, any>} known */
async function fetchRecord({ games = {}, until }) {
  // From just before the last game that is known, which another guest's record would lack.
  const since = new Date(Date.parse(until) - 1).toJSON();
  if (since) {
    const record = await request(`/api/practice?since=${since}`);
    const isSamePlayer = Object.keys(record.games).some((code) => code in games);
    record.games = { ...games, ...record.games };
    // A sign-in may have brought older games with it.
    if (isSamePlayer && Object.keys(record.games).length === record.total) return record;
  }
  return request("/api/practice");
}

async function catchUp() {
  const known = knownRecord();
  try {
    const record = await fetchRecord(known);
    // A game may have ended while the reply was on its way.
    for (const [code, outcome] of Object.entries(knownRecord().games ?? {})) {
      if (!known.games?.[code]) record.games[code] ??= outcome;
    }
    keepCopy(record);
    dispatchEvent(new Event("practice-synced"));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

catchUp();
onReturn(catchUp);

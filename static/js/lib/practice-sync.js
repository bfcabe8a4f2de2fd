// The practice record comes from the server, which has every game, whatever the browser has missed.

import { Refusal, request } from "./http.js";
import { onReturn } from "./navigation.js";
import { keepCopy, knownRecord } from "./practice.js";

/** @param {Record<string, any>} known */
async function fetchRecord({ games, until }) {
  if (until) {
    const record = await request(`/api/practice?since=${encodeURIComponent(until)}`);
    record.games = { ...games, ...record.games };
    // Otherwise a sign-in has brought older games with it, or this is another guest.
    if (Object.keys(record.games).length === record.total) return record;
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

// An account's practice record comes from the server, which has every game, whatever the device.

import { Refusal, request } from "./http.js";
import { accountRecord } from "./practice.js";
import { save } from "./storage.js";

async function catchUp() {
  const known = accountRecord();
  const since = known.until ? `?since=${encodeURIComponent(known.until)}` : "";
  let record = await request(`/api/practice${since}`);
  record.games = { ...known.games, ...record.games };
  // Signing in on another device has brought older games with it.
  if (Object.keys(record.games).length !== record.total) record = await request("/api/practice");
  save("practice:account", { ...record, account: document.body.dataset.account });
  dispatchEvent(new Event("practice-synced"));
}

catchUp().catch((error) => {
  if (!(error instanceof Refusal)) throw error;
});

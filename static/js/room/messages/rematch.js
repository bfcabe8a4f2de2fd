// What became of a rematch that never began.

import { request } from "../../http.js";
import { isRemote, onChange, state, update } from "../state.js";

/** @import { View } from "../types" */

/** The code of the rematch that is on offer. */
let offered = "";

/** @param {View} view The rematch's own. */
export function whatTheyDid({ opponent, rematch_of, moved_on }) {
  if (!opponent?.called_off) return "";
  if (moved_on) return `${opponent.name} has gone to find a new opponent.`;
  const isDeclined = rematch_of?.asked_by === "you" && !opponent.locked;
  return `${opponent.name} ${isDeclined ? "said no to" : "called off"} the rematch.`;
}

/** The earlier game's view only loses its offer, so the rematch is asked why. */
async function followOffer() {
  const before = offered;
  offered = state.view?.rematch?.code ?? "";
  if (!before || offered || !isRemote()) return;
  const spent = await request(`/api/games/${before}`).catch(() => null);
  if (spent && whatTheyDid(spent)) update({ message: whatTheyDid(spent) });
}

export function mountRematch() {
  onChange(followOffer);
}

// Above each list of guesses: whose it is, and how far they have got.

import { byId, fill, make, setText } from "../../dom.js";
import { guessesMade } from "../messages/wording.js";
import { helpLevel, proofShown } from "../notes/marks.js";
import { isRemote, isSharedDevice, screen, state } from "../state.js";

/** @import { Side } from "../types" */

/**
 * @param {Side} side
 * @returns {string} Empty for a player who works it out alone.
 */
function progress(side) {
  if (helpLevel() === "notes" && !side.colours) return "";
  const { proven } = side.colours ? side : proofShown(side);
  return `${Object.values(proven).reduce((a, b) => a + b, 0)} of 5 proven`;
}

/** With no opponent, the par stands in their place. */
function renderPar() {
  const par = state.view?.par;
  setText(byId("their-name"), par ? `Par ${par}` : "");
  setText(byId("their-target"), par ? `Beat it in ${par - 1} or fewer` : "");
  byId("their-name").hidden = !par;
}

/**
 * @param {Side} mine
 * @param {Side | null} theirs
 */
export function renderHeads(mine, theirs) {
  setText(byId("my-name"), isSharedDevice() ? mine.name : "You");
  const summary = [guessesMade(mine), progress(mine)].filter(Boolean).join(" · ");
  setText(byId("my-progress"), mine.guesses.length ? summary : "No guesses yet");
  if (!theirs) return renderPar();

  const present = isRemote() ? String(theirs.present) : "";
  fill(byId("their-name"), theirs.name + present, () => {
    if (!present) return [theirs.name];
    const spoken = make("span", { class: "visually-hidden" }, theirs.present ? ", here" : ", away");
    return [make("span", { "data-present": present }, theirs.name), spoken];
  });
  const secret = isSharedDevice() ? null : mine.secret;
  const away = theirs.present === false && screen() === "play" && !state.view?.days;
  const standing = progress(theirs) || guessesMade(theirs);
  fill(byId("their-target"), `${away}${secret}${standing}`, () => {
    if (away) return [make("strong", {}, "Away")];
    return secret ? [make("span", { class: "verb" }, "seeks "), make("b", {}, secret)] : [standing];
  });
}

// Joining the notes of two devices. Pure.

/** @import { Pad } from "../types" */

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/**
 * What this device has changed since `base` is made again on top of the server's notes.
 * @param {Pad} base
 * @param {Pad} mine
 * @param {Pad} theirs
 * @returns {Pad}
 */
export function merge(base, mine, theirs) {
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

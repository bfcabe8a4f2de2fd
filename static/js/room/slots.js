// The slots for trying letter orders. Pure functions of a list of pieces.

import { LENGTH } from "./word-set.js";

/** @import { Pad, Piece, Proof } from "./types" */

/** @typedef {(Piece | null)[]} Slots */

/**
 * The slots brought up to date with proof and highlights, moving as little as possible.
 * @param {Proof} proof
 * @param {Pad} pad
 * @returns {Slots}
 */
export function arrange(proof, pad) {
  const proven = Object.entries(proof.proven).flatMap(([letter, n]) => [...letter.repeat(n)]);
  const noted = pad.noted.filter((letter) => !proof.proven[letter] && !proof.out.includes(letter));
  const wanted = [...proven, ...noted];
  const unplaced = [...wanted];
  /** @type {(letter: string) => boolean} */
  const take = (letter) =>
    unplaced.includes(letter) && Boolean(unplaced.splice(unplaced.indexOf(letter), 1));

  const slots = pad.slots
    .map((piece) => (piece && !piece.extra && !take(piece.letter) ? null : piece))
    .map((piece) => {
      if (!piece?.extra) return piece;
      // A copy that the player guessed at may since have been proven.
      return wanted.includes(piece.letter) ? { ...piece, extra: !take(piece.letter) } : null;
    });
  while (slots.length < LENGTH) slots.push(null);

  const word = slots.slice(0, LENGTH);
  const spare = slots.slice(LENGTH).filter((piece) => piece !== null);
  for (const letter of unplaced) {
    const piece = { letter, extra: false };
    const giveWay = word.findLastIndex(
      (held) => held && (held.extra || !proof.proven[held.letter]),
    );
    if (proof.proven[letter] && !word.includes(null) && giveWay >= 0) {
      spare.unshift(/** @type {Piece} */ (word.splice(giveWay, 1, piece)[0]));
    } else {
      spare.splice(proof.proven[letter] ? 0 : spare.length, 0, piece);
    }
  }
  return [...word.map((piece) => piece ?? spare.shift() ?? null), ...spare];
}

/**
 * @param {Slots} slots
 * @param {number} first
 * @param {number} second
 */
export function swap(slots, first, second) {
  return slots.with(first, slots[second]).with(second, slots[first]);
}

/**
 * The slots in an order that reads differently, if there is one.
 * @param {Slots} slots
 */
export function shuffle(slots) {
  const before = spell(slots);
  let next = slots;
  while (new Set(before).size > 1 && spell(next) === before) {
    for (let place = LENGTH - 1; place > 0; place--) {
      next = swap(next, place, Math.floor(Math.random() * (place + 1)));
    }
  }
  return next;
}

/**
 * @param {Slots} slots
 * @returns {string} A character for each slot, with "_" for an empty one.
 */
export function spell(slots) {
  return slots
    .slice(0, LENGTH)
    .map((piece) => piece?.letter ?? "_")
    .join("");
}

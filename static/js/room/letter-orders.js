// The "Try letter orders" panel.

import { all, byId, closest, make, setText } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { DOUBLE_TAP_MS, guardTaps } from "../lib/tap-guard.js";
import { announce } from "./announcer.js";
import { helpLevel, proofShown } from "./marks.js";
import { changePad } from "./notes.js";
import { GAP } from "./pad.js";
import { shuffle, spell, swap } from "./slots.js";
import { onChange, sides, state, update } from "./state.js";
import { setTabStop, useArrowKeys } from "./tab-stops.js";
import { setDraft } from "./word-entry.js";
import { LENGTH } from "./word-set.js";

/** @import { Slots } from "./slots.js" */

const group = byId("slots");
const toggle = byId("show-orders");
const repeatButton = byId("repeat");

function spoken() {
  return [...spell(state.pad.slots).toUpperCase()].join(" ").replaceAll(GAP, "blank");
}

/** @param {Slots} slots */
function setSlots(slots) {
  state.selectedSlot = null;
  changePad({ slots });
  announce(`Slots: ${spoken()}.`);
}

function isEmpty() {
  return state.pad.slots.every((piece) => piece === null);
}

/** @param {() => void} action */
function needingLetters(action) {
  return () => {
    const ways = helpLevel() === "notes" ? "Highlight" : "Highlight or prove";
    if (isEmpty()) update({ message: `${ways} a letter first.` });
    else action();
  };
}

/** @param {number} place */
function tap(place) {
  const chosen = state.selectedSlot;
  if (chosen === null || chosen === place) update({ selectedSlot: chosen === null ? place : null });
  else setSlots(swap(state.pad.slots, chosen, place));
}

function repeat() {
  const { selectedSlot, pad } = state;
  const piece = selectedSlot === null ? null : pad.slots[selectedSlot];
  const free = pad.slots.indexOf(null);
  if (!piece || selectedSlot === null) update({ message: "Select a letter in the slots first." });
  else if (piece.extra) setSlots(pad.slots.with(selectedSlot, null));
  else if (free < 0) update({ message: "All the slots are full. Unmark a letter to make room." });
  else setSlots(pad.slots.with(free, { letter: piece.letter, extra: true }));
}

function use() {
  state.selectedSlot = null;
  const hadFocus = document.activeElement === byId("use");
  if (byId("keyboard").offsetParent === null) {
    changePad({ ordersOpen: false });
    guardTaps(byId("dock"), DOUBLE_TAP_MS);
  }
  setDraft(spell(state.pad.slots));
  announce(`Draft: ${spoken()}.`);
  if (hadFocus) byId("word").focus();
}

function guidance() {
  const spare = state.pad.slots.length - LENGTH;
  const kinds = helpLevel() === "notes" ? "Highlighted" : "Proven and highlighted";
  if (isEmpty()) return `${kinds} letters gather here.`;
  if (state.selectedSlot !== null) return "Now tap another slot to swap them.";
  return spare > 0
    ? `${plural(spare, "letter")} more than will fit. Tap two to swap.`
    : "Tap two slots to swap them.";
}

function render() {
  const { pad, selectedSlot } = state;
  const { mine } = sides();
  while (group.children.length > pad.slots.length) group.lastElementChild?.remove();
  while (group.children.length < pad.slots.length) {
    group.append(make("button", { class: "tile", type: "button", tabindex: "-1" }));
  }
  if (!group.querySelector("[tabindex='0']")) setTabStop(group, group.firstElementChild);

  for (const [place, button] of all("button", group).entries()) {
    const piece = pad.slots[place];
    const proven = piece && !piece.extra && mine && proofShown(mine).proven[piece.letter];
    const kind = proven ? "in the word" : piece?.extra ? "extra copy" : "highlighted";
    const name = place < LENGTH ? `Slot ${place + 1}` : "Spare";
    setText(button, piece?.letter ?? "");
    button.dataset.mark = proven ? "proven" : piece ? "noted" : "";
    button.ariaLabel = `${name}: ${piece ? `${piece.letter.toUpperCase()}, ${kind}` : "empty"}`;
    button.toggleAttribute("data-spare", place >= LENGTH);
    button.ariaPressed = String(place === selectedSlot);
  }
  const selected = selectedSlot === null ? null : pad.slots[selectedSlot];
  setText(repeatButton, selected?.extra ? "Remove copy" : "Repeat letter");
  setText(byId("orders-note"), guidance());
  byId("orders").dataset.open = toggle.ariaExpanded = String(pad.ordersOpen);
}

export function mountOrders() {
  toggle.addEventListener("click", () => changePad({ ordersOpen: !state.pad.ordersOpen }));
  group.addEventListener("click", (event) => {
    const button = closest(event, "button");
    if (button) tap(all("button", group).indexOf(button));
  });
  byId("shuffle").addEventListener(
    "click",
    needingLetters(() => setSlots(shuffle(state.pad.slots))),
  );
  repeatButton.addEventListener("click", needingLetters(repeat));
  byId("use").addEventListener("click", needingLetters(use));
  useArrowKeys(group);
  onChange(render);
}

// The "Try letter orders" panel.

import { all, byId, closest, make, setText } from "../lib/dom.js";
import { DOUBLE_TAP_MS, guardTaps } from "../lib/tap-guard.js";
import { gettext, ngettext, pgettext } from "../lib/translation.js";
import { announce } from "./announcer.js";
import { SPOKEN, helpLevel, proofShown } from "./marks.js";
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
  return [...spell(state.pad.slots).toUpperCase()]
    .join(" ")
    .replaceAll(GAP, pgettext("a slot is", "blank"));
}

/** @param {Slots} slots */
function setSlots(slots) {
  state.selectedSlot = null;
  changePad({ slots });
  // Translators: the places in which a player tries letters in different orders.
  announce(gettext("Slots: %(letters)s.", { letters: spoken() }));
}

function isEmpty() {
  return state.pad.slots.every((piece) => piece === null);
}

/** @param {() => void} action */
function needingLetters(action) {
  return () => {
    const message =
      helpLevel() === "notes"
        ? gettext("Highlight a letter first.")
        : gettext("Highlight or prove a letter first.");
    if (isEmpty()) update({ message });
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
  if (!piece || selectedSlot === null)
    update({ message: gettext("Select a letter in the slots first.") });
  else if (piece.extra) setSlots(pad.slots.with(selectedSlot, null));
  else if (free < 0)
    update({ message: gettext("All the slots are full. Unmark a letter to make room.") });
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
  // Translators: the guess that is being typed.
  announce(gettext("Draft: %(letters)s.", { letters: spoken() }));
  if (hadFocus) byId("word").focus();
}

function guidance() {
  const spare = state.pad.slots.length - LENGTH;
  if (isEmpty()) {
    return helpLevel() === "notes"
      ? gettext("Highlighted letters gather here.")
      : gettext("Proven and highlighted letters gather here.");
  }
  if (state.selectedSlot !== null) return gettext("Now tap another slot to swap them.");
  return spare > 0
    ? ngettext(
        "%(count)s letter more than will fit. Tap two to swap.",
        "%(count)s letters more than will fit. Tap two to swap.",
        spare,
      )
    : gettext("Tap two slots to swap them.");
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
    const kind = proven
      ? SPOKEN.proven
      : piece?.extra
        ? pgettext("a letter is", "extra copy")
        : SPOKEN.noted;
    const name =
      place < LENGTH
        ? gettext("Slot %(number)s", { number: place + 1 })
        : pgettext("a slot is", "Spare");
    setText(button, piece?.letter ?? "");
    button.dataset.mark = proven ? "proven" : piece ? "noted" : "";
    const held = piece ? `${piece.letter.toUpperCase()}, ${kind}` : pgettext("a slot is", "empty");
    button.ariaLabel = `${name}: ${held}`;
    button.toggleAttribute("data-spare", place >= LENGTH);
    button.ariaPressed = String(place === selectedSlot);
  }
  const selected = selectedSlot === null ? null : pad.slots[selectedSlot];
  setText(repeatButton, selected?.extra ? gettext("Remove copy") : gettext("Repeat letter"));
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

// Both players' guesses. Rows are only ever added, so focus and scroll position survive a move.

import { all, byId, closest, make, plural } from "../../dom.js";
import { rove, setTabStop } from "../../roving.js";
import { COLOUR_MARKS, coloursInWords, isSettled, marksOfRow, showMark } from "../notes/marks.js";
import { toggleNote } from "../notes/notes.js";
import { askWhy, explains } from "../notes/why.js";
import { onChange, screen, sides, state } from "../state.js";
import { renderHeads } from "./heads.js";
import { keepInSight, mountSight } from "./sight.js";

/** @import { Guess, Side } from "../types" */

const history = byId("history");
const myList = byId("my-guesses");
const theirList = byId("their-guesses");

/** The seat whose rows are in the lists. */
let drawnFor = /** @type {number | null} */ (null);

/**
 * @param {Guess} guess
 * @param {boolean} tappable
 */
function buildRow({ word, clue }, tappable) {
  if (typeof clue === "string") return buildColouredRow(word, clue);
  const tiles = [...word].map((letter) =>
    tappable
      ? make(
          "button",
          { class: "tile", type: "button", tabindex: "-1", "data-letter": letter },
          letter,
        )
      : make("span", { class: "tile" }, letter),
  );
  const ring = make(
    "span",
    { class: "clue", "data-count": `${clue}`, "aria-hidden": "true" },
    `${clue}`,
  );
  const label = `${word.toUpperCase()}, ${plural(clue, "letter")} in common`;
  const role = tappable ? "group" : "img";
  return make(
    "li",
    {},
    make("div", { class: "row", role, "aria-label": label, "data-row": "" }, ...tiles, ring),
  );
}

/**
 * @param {string} word
 * @param {string} colours
 */
function buildColouredRow(word, colours) {
  const tiles = [...word].map((letter, place) =>
    make("span", { class: "tile", "data-mark": COLOUR_MARKS[colours[place]] }, letter),
  );
  const label = `${word.toUpperCase()}: ${coloursInWords(word, colours)}`;
  return make("li", {}, make("div", { class: "row", role: "img", "aria-label": label }, ...tiles));
}

/**
 * @param {HTMLElement} list
 * @param {Side | null} side
 * @param {boolean} animate
 * @returns {boolean} Whether any row was added.
 */
function addNewRows(list, side, animate) {
  const guesses = side?.guesses.slice(list.children.length) ?? [];
  const rows = guesses.map((guess) => buildRow(guess, list === myList));
  for (const row of rows) row.classList.toggle("fresh", animate);
  list.append(...rows);
  return rows.length > 0;
}

/**
 * @param {Side} mine
 * @param {Side | null} theirs
 */
function didTheyStart(mine, theirs) {
  const theirsToCome = screen() === "play" && (state.reading || !state.view?.your_turn);
  return theirs !== null && theirs.guesses.length + Number(theirsToCome) > mine.guesses.length;
}

function render() {
  const { mine, theirs } = sides();
  const seat = mine && (screen() === "play" || screen() === "result") ? mine.seat : null;
  const redraw = seat !== drawnFor;
  drawnFor = seat;
  if (redraw) for (const list of [myList, theirList]) list.replaceChildren();
  if (!mine || seat === null) return;
  if (redraw) history.toggleAttribute("data-they-started", didTheyStart(mine, theirs));

  const iMoved = addNewRows(myList, mine, !redraw);
  addNewRows(theirList, theirs, !redraw);
  for (const [number, row] of all("li", myList).entries()) {
    const letters = [...mine.guesses[number].word];
    const marks = marksOfRow(mine, state.pad, letters);
    all("button", row).forEach((tile, place) => showMark(tile, letters[place], marks[place]));
  }
  if (iMoved && !myList.contains(document.activeElement)) {
    setTabStop(myList, myList.querySelector("li:last-child button"));
  }
  renderHeads(mine, theirs);
  history.style.setProperty("--made", `${mine.guesses.length}`);
  keepInSight(state.why?.guesses ?? state.lit, iMoved || redraw);
}

/** @param {string} letter A settled letter cannot be crossed out, which frees its tap for Why?. */
function onTap(letter) {
  const { mine } = sides();
  if (!mine) return;
  if (state.answer) state.answer(letter);
  else if (explains() && (state.tool === "why" || isSettled(mine, letter))) askWhy(letter);
  else if (screen() === "play") toggleNote(letter, "crossed");
}

export function mountBoard() {
  // With a guess limit the board is a grid, and a guess is typed straight into its next row.
  if (state.view?.guess_limit) history.append(byId("draft"));
  // With no buttons in it, the list itself must take the keyboard's focus to be scrolled.
  else if (state.rules === "colours") history.tabIndex = 0;
  myList.addEventListener("click", (event) => {
    const letter = closest(event, "[data-letter]")?.dataset.letter;
    if (letter) onTap(letter);
  });
  mountSight();
  rove(myList);
  onChange(render);
}

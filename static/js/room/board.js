// Both players' guesses. Rows are only ever added, so focus and scroll position survive a move.
// At 360×640 twelve rows fit with about a pixel to spare, so anything new under them must be a
// `remark` that the player opens and closes.

import { all, byId, closest, fill, make, setText } from "../lib/dom.js";
import { gettext, pgettext, placed } from "../lib/translation.js";
import {
  COLOUR_MARKS,
  coloursInWords,
  helpLevel,
  isSettled,
  marksOfRow,
  proofShown,
  showMark,
} from "./marks.js";
import { toggleNote } from "./notes.js";
import { hasSolved, isRemote, isSharedDevice, onChange, screen, sides, state } from "./state.js";
import { setTabStop, useArrowKeys } from "./tab-stops.js";
import { askWhy, explains } from "./why.js";
import { LANGUAGE, LENGTH } from "./word-set.js";
import { guessesMade, inCommon } from "./wording.js";

/** @import { Guess, Side } from "./types" */

const history = byId("history");
const myList = byId("my-guesses");
const theirList = byId("their-guesses");

/** The seat whose rows are in the lists. */
let drawnFor = /** @type {number | null} */ (null);
let followingLatest = true;
let knownExtent = "";
/** @type {HTMLElement[]} */
let lit = [];

/**
 * @param {Side} side
 * @returns {string} Empty for a player who works it out alone.
 */
function progress(side) {
  if (helpLevel() === "notes" && !side.colours) return "";
  const { proven } = side.colours ? side : proofShown(side);
  const count = Object.values(proven).reduce((a, b) => a + b, 0);
  // Translators: letters known to be in the secret word. Room is tight.
  return gettext("%(count)s of %(length)s proven", { count, length: LENGTH });
}

/** With no opponent, the par stands in their place. */
function renderPar() {
  const par = state.view?.par;
  // Translators: a number of guesses. “to beat par 12” is on the line below. Room is tight.
  setText(byId("their-name"), par ? gettext("Aim for %(score)s", { score: par - 1 }) : "");
  setText(byId("their-target"), par ? gettext("to beat par %(par)s", { par }) : "");
  byId("their-name").hidden = !par;
}

/**
 * Above each list of guesses: whose it is, and how far they have got.
 * @param {Side} mine
 * @param {Side | null} theirs
 */
function renderHeads(mine, theirs) {
  setText(byId("my-name"), isSharedDevice() ? mine.name : gettext("You"));
  const summary = [guessesMade(mine), progress(mine)].filter(Boolean).join(" · ");
  setText(byId("my-progress"), mine.guesses.length ? summary : gettext("No guesses yet"));
  if (!theirs) return renderPar();

  const present = isRemote() ? String(theirs.present) : "";
  fill(byId("their-name"), theirs.name + present, () => {
    if (!present) return [theirs.name];
    const where = theirs.present
      ? pgettext("a player is", "here")
      : pgettext("a player is", "away");
    const spoken = make("span", { class: "visually-hidden" }, `, ${where}`);
    return [make("span", { "data-present": present }, theirs.name), spoken];
  });
  const secret = isSharedDevice() ? null : mine.secret;
  const away = theirs.present === false && screen() === "play" && !state.view?.days;
  const standing = progress(theirs) || guessesMade(theirs);
  const isClose = Boolean(state.view?.opponent_close) && !state.reading;
  byId("their-head").toggleAttribute("data-close", isClose);
  fill(byId("their-target"), `${away}${secret}${standing}${isClose}`, () => {
    if (away) return [make("strong", {}, pgettext("not connected", "Away"))];
    if (!secret) return [isClose ? gettext("Getting close") : standing];
    // Translators: under the opponent's name, with the reader's secret word. Room is very tight.
    const text = isClose ? gettext("nears %(word)s") : gettext("seeks %(word)s");
    return placed(text, { word: make("b", { lang: LANGUAGE }, secret) }).map((part) =>
      part && typeof part === "string" ? make("span", { class: "verb" }, part) : part,
    );
  });
}

function extent() {
  return `${history.clientHeight}/${history.scrollHeight}`;
}

/** Lit rows that are too far apart to scroll to are pinned at the edges, if they all fit. */
function showLit() {
  history.removeAttribute("data-pinning");
  const frame = history.getBoundingClientRect();
  const [first, last] = [lit[0], lit[lit.length - 1]].map((row) => row.getBoundingClientRect());
  history.scrollTop += Math.min(first.top - frame.top, Math.max(0, last.bottom - frame.bottom));
  history.toggleAttribute("data-pinning", lit.length * first.height <= frame.height);
}

function scroll() {
  knownExtent = extent();
  if (lit.length) showLit();
  else if (followingLatest) history.scrollTop = history.scrollHeight;
}

/**
 * Scrolls to the guesses that are lit, or else to the latest.
 * @param {number[]} numbers Of the player's guesses that are to be lit.
 * @param {boolean} moved Whether the player has a new guess to read.
 */
function keepRowsInView(numbers, moved) {
  const before = lit;
  lit = all("#my-guesses li").filter((_, index) => numbers.includes(index + 1));
  const relit = lit.length !== before.length || lit.some((row, place) => row !== before[place]);
  if (relit) {
    for (const row of before) row.removeAttribute("data-lit");
    for (const [place, row] of lit.entries()) {
      row.toggleAttribute("data-lit", true);
      row.style.setProperty("--above", `${place}`);
      row.style.setProperty("--below", `${lit.length - 1 - place}`);
    }
  }
  if (moved) followingLatest = true;
  if (moved || relit || extent() !== knownExtent) scroll();
}

function mountScrolling() {
  // Someone who has scrolled up to study is not pulled away by the opponent's move.
  history.addEventListener("scroll", () => {
    if (lit.length || extent() !== knownExtent) return; // It was not the player who scrolled.
    followingLatest = history.scrollHeight - history.scrollTop - history.clientHeight < 24;
  });
  new ResizeObserver(scroll).observe(history);
}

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
  const label = `${word.toUpperCase()}, ${inCommon(clue)}`;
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
  const foundAt = state.view && hasSolved(state.view, mine) ? mine.guesses.length - 1 : -1;
  for (const [number, row] of all("li", myList).entries()) {
    const letters = [...mine.guesses[number].word];
    const marks = marksOfRow(mine, state.pad, letters);
    if (number === foundAt) marks.fill("placed");
    all("button", row).forEach((tile, place) => showMark(tile, letters[place], marks[place]));
  }
  if (iMoved && !myList.contains(document.activeElement)) {
    setTabStop(myList, myList.querySelector("li:last-child button"));
  }
  renderHeads(mine, theirs);
  history.style.setProperty("--made", `${mine.guesses.length}`);
  keepRowsInView(state.why?.guesses ?? state.lit, iMoved || redraw);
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
  if (state.view?.guess_limit) {
    history.style.setProperty("--rows", `${state.view.guess_limit}`);
    history.append(byId("draft"));
  } else if (state.rules === "colours") {
    // With no buttons in it, the list itself must take the keyboard's focus to be scrolled.
    history.tabIndex = 0;
  }
  myList.addEventListener("click", (event) => {
    const letter = closest(event, "[data-letter]")?.dataset.letter;
    if (letter) onTap(letter);
  });
  mountScrolling();
  useArrowKeys(myList);
  onChange(render);
}

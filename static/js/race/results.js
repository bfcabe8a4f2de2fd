// The end of a round: the word, the podium and everyone's boards.

import { byId, fill, make, plural, setText } from "../dom.js";
import { ordinal } from "../ordinal.js";
import { isBigScreen } from "./screen.js";
import { nameOf } from "./standings.js";

/** @import { Race, Racer } from "./types" */

/** @type {Record<string, string>} */
const MARKS = { g: "placed", y: "elsewhere", "-": "missing" };
const STEPS = 3;
const MOST_NAMED_ON_A_STEP = isBigScreen ? 3 : 6;

/**
 * @param {string} word
 * @param {string[]} marks
 */
function tiles(word, marks) {
  return [...word].map((letter, at) =>
    make("span", { class: "tile", "data-mark": marks[at] ?? "" }, letter),
  );
}

/**
 * @param {{word: string, clue: number | string}} guess
 * @param {boolean} isTheWord
 */
function guessRow({ word, clue }, isTheWord) {
  const isCount = typeof clue === "number";
  const marks = isCount ? Array(5).fill(isTheWord ? "proven" : "") : [...clue].map((c) => MARKS[c]);
  const label = `${word.toUpperCase()}: ${isCount ? `${clue} in common` : marks.join(", ")}`;
  const row = make(
    "span",
    { class: "row", role: "img", "aria-label": label },
    ...tiles(word, marks),
  );
  if (isCount) row.append(make("span", { class: "clue", "data-count": `${clue}` }, `${clue}`));
  return make("li", {}, row);
}

/**
 * @param {Race} race
 * @param {Racer} racer
 */
function board(race, racer) {
  const made = plural(racer.guesses, "guess", "guesses");
  const rows = (racer.board ?? []).map((guess) => guessRow(guess, guess.word === race.word));
  const unsolved = racer.guesses ? `Not solved after ${made}` : "No guesses";
  return make(
    "section",
    { class: "card" },
    make("h2", {}, ...nameOf(race, racer)),
    make("p", {}, racer.place ? `${ordinal(racer.place)}, in ${made}` : unsolved),
    make("ol", { translate: "no" }, ...rows),
  );
}

/**
 * @param {Race} race
 * @param {number} place
 */
function step(race, place) {
  const sharing = race.standings.filter((racer) => racer.place === place);
  if (!sharing.length) return [];
  const names = sharing
    .slice(0, MOST_NAMED_ON_A_STEP)
    .map((racer) => make("span", {}, ...nameOf(race, racer)));
  const unnamed = sharing.length - names.length;
  if (unnamed) names.push(make("span", {}, `and ${unnamed} more`));
  const made = plural(sharing[0].guesses, "guess", "guesses");
  const block = make("span", { class: "step" }, make("strong", {}, ordinal(place)), ` ${made}`);
  return [make("li", { "data-place": `${place}` }, ...names, block)];
}

/** @param {Race} race */
export function renderResults(race) {
  const { word, definition, definition_source: source } = race;
  if (!word) return;
  const key = JSON.stringify([word, race.standings]);
  fill(byId("race-word"), word, () => tiles(word, Array(5).fill("proven")));
  byId("race-word").ariaLabel = `The word was ${word.toUpperCase()}`;
  setText(byId("race-meaning"), definition ? `${definition} · ${source}` : "");
  fill(byId("podium"), key, () =>
    Array.from({ length: STEPS }, (_, at) => step(race, at + 1)).flat(),
  );
  fill(byId("boards"), key, () => race.standings.map((racer) => board(race, racer)));
}

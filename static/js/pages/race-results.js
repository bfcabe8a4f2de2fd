// The end of a round, on a race's page and its big screen: the word, the podium and the boards.

import { byId, fill, make, setText } from "../lib/dom.js";
import { ordinal, plural } from "../lib/format.js";
import { isFinal, nameOf } from "../lib/race.js";

/** @import { Race, Racer } from "../lib/race-types" */

/** @type {Record<string, string>} */
const MARKS = { g: "placed", y: "elsewhere", "-": "missing" };
const STEPS = [1, 2, 3];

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
  const marks = isCount
    ? Array(word.length).fill(isTheWord ? "placed" : "")
    : [...clue].map((c) => MARKS[c]);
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
    make("ol", { translate: "no", lang: race.language }, ...rows),
  );
}

/**
 * Who may stand on the podium: by this round or, after a list's last word, by the running total.
 * @param {Race} race
 */
function contenders(race) {
  return isFinal(race)
    ? race.members
        .filter(({ points }) => points)
        .map((member) => ({ ...member, score: plural(member.points, "point") }))
    : race.standings.map((racer) => ({
        ...racer,
        score: plural(racer.guesses, "guess", "guesses"),
      }));
}

/**
 * @param {Race} race
 * @param {number} place
 * @param {number} mostNamed
 */
function step(race, place, mostNamed) {
  const sharing = contenders(race).filter((one) => one.place === place);
  if (!sharing.length) return [];
  // "And 1 more" would take the line that the name needs.
  const named = sharing.length > mostNamed ? sharing.slice(0, mostNamed - 1) : sharing;
  const names = named.map((one) => make("span", {}, ...nameOf(race, one)));
  if (named !== sharing) names.push(make("span", {}, `and ${sharing.length - named.length} more`));
  const rank = make("strong", {}, ordinal(place));
  const block = make("span", { class: "step" }, rank, ` ${sharing[0].score}`);
  const item = make("li", { "data-place": `${place}` }, ...names, block);
  const longest = Math.max(...names.map((name) => name.textContent?.length ?? 0));
  item.style.setProperty("--names", `${names.length}`);
  item.style.setProperty("--letters", `${longest}`);
  return [item];
}

/**
 * @param {Race} race
 * @param {number} mostNamed On one step of the podium.
 */
export function renderResults(race, mostNamed) {
  const { word, spelling, definition, definition_source: source } = race;
  if (!word || !spelling) return;
  const key = JSON.stringify([race.round, race.standings, contenders(race)]);
  // A letter such as ß takes two tiles, so that spelling goes under them.
  const fitsTiles = spelling.length === word.length;
  const marks = Array(word.length).fill("placed");
  fill(byId("race-word"), word, () => tiles(fitsTiles ? spelling : word, marks));
  byId("race-word").ariaLabel = `The word was ${spelling.toUpperCase()}`;
  setText(byId("race-spelling"), fitsTiles ? "" : spelling);
  // The setter's hint says which meaning they had in mind.
  setText(byId("race-meaning"), definition && !race.hint ? `${definition} · ${source}` : "");
  fill(byId("podium"), key, () => STEPS.flatMap((place) => step(race, place, mostNamed)));
  byId("podium").hidden = !byId("podium").childElementCount;
  byId("no-podium").hidden = !byId("podium").hidden;
  fill(byId("boards"), key, () => race.standings.map((racer) => board(race, racer)));
}

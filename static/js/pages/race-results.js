// The end of a round, on a race's page and its big screen: the word, the podium and the boards.

import { nameOfSource } from "../lib/definitions.js";
import { byId, fill, make, setText } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { isFinal, nameOf } from "../lib/race.js";
import { gettext, ngettext, pgettext } from "../lib/translation.js";

/** @import { Race, Racer } from "../lib/race-types" */

/** @type {Record<string, string>} */
const MARKS = { g: "placed", y: "elsewhere", "-": "missing" };
/** @type {Record<string, string>} */
const SPOKEN = {
  placed: pgettext("a guessed letter", "placed"),
  elsewhere: pgettext("a guessed letter", "elsewhere"),
  missing: pgettext("a guessed letter", "missing"),
};
const STEPS = [1, 2, 3];

/**
 * @param {string} word
 * @param {string[]} marks
 * @param {string} lang It goes on each tile, since a row's label is in the page's language.
 */
function tiles(word, marks, lang) {
  return [...word].map((letter, at) =>
    make("span", { class: "tile", "data-mark": marks[at] ?? "", lang }, letter),
  );
}

/**
 * @param {Race} race
 * @param {{word: string, clue: number | string}} guess
 */
function guessRow(race, { word, clue }) {
  const isCount = typeof clue === "number";
  const marks = isCount
    ? Array(word.length).fill(word === race.word ? "placed" : "")
    : [...clue].map((c) => MARKS[c]);
  const meaning = isCount
    ? // Translators: the count is of letters that a guess shares with the secret word.
      ngettext("%(count)s in common", "%(count)s in common", clue)
    : marks.map((mark) => SPOKEN[mark]).join(", ");
  const label = `${word.toUpperCase()}: ${meaning}`;
  const row = make(
    "span",
    { class: "row", role: "img", "aria-label": label },
    ...tiles(word, marks, race.language),
  );
  if (isCount) row.append(make("span", { class: "clue", "data-count": `${clue}` }, `${clue}`));
  return make("li", {}, row);
}

/** @param {Racer} racer */
function howItWent({ place, guesses }) {
  if (place)
    return ngettext("%(place)s, in %(count)s guess", "%(place)s, in %(count)s guesses", guesses, {
      place: ordinal(place),
    });
  return guesses
    ? ngettext("Not solved after %(count)s guess", "Not solved after %(count)s guesses", guesses)
    : pgettext("a racer’s result", "No guesses");
}

/**
 * @param {Race} race
 * @param {Racer} racer
 */
function board(race, racer) {
  const rows = (racer.board ?? []).map((guess) => guessRow(race, guess));
  return make(
    "section",
    { class: "card" },
    make("h2", {}, ...nameOf(race, racer)),
    make("p", {}, howItWent(racer)),
    make("ol", { translate: "no" }, ...rows),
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
        .map((member) => ({
          ...member,
          score: ngettext("%(count)s point", "%(count)s points", member.points),
        }))
    : race.standings.map((racer) => ({
        ...racer,
        score: ngettext("%(count)s guess", "%(count)s guesses", racer.guesses),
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
  const unnamed = sharing.length - named.length;
  // Translators: the last line of a list of players.
  const more = ngettext("and %(count)s more", "and %(count)s more", unnamed);
  if (unnamed) names.push(make("span", {}, more));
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
  fill(byId("race-word"), word, () => tiles(fitsTiles ? spelling : word, marks, race.language));
  byId("race-word").ariaLabel = gettext("The word was %(word)s", { word: spelling.toUpperCase() });
  setText(byId("race-spelling"), fitsTiles ? "" : spelling);
  // The setter's hint says which meaning they had in mind.
  const meaning = race.hint ? "" : (definition ?? "");
  fill(byId("race-meaning"), meaning, () =>
    meaning ? [make("span", { lang: race.language }, meaning), ` · ${nameOfSource(source)}`] : [],
  );
  fill(byId("podium"), key, () => STEPS.flatMap((place) => step(race, place, mostNamed)));
  byId("podium").hidden = !byId("podium").childElementCount;
  byId("no-podium").hidden = !byId("podium").hidden;
  fill(byId("boards"), key, () => race.standings.map((racer) => board(race, racer)));
}

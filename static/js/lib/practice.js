// The practice record. It is kept by game, so that a result is never counted twice.
// "practice:account" is a copy of the server's record. "practice" has results that earlier releases
// kept in the browser, some of which the server may not have.

import { all, setText } from "./dom.js";
import { load, save } from "./storage.js";
import { gettext } from "./translation.js";

/** @import { View } from "../room/view" */

/**
 * @typedef {object} Outcome
 * @property {number | null} level
 * @property {string} [record] The record that it belongs to, where that is not its level's.
 * @property {string} rules
 * @property {string} [language] Earlier releases kept no language or length.
 * @property {number} [length]
 * @property {boolean} won
 * @property {boolean} [drawn]
 * @property {number | null} score Null in an assisted game, which sets no best.
 * @property {number | null} [par]
 * @property {boolean} [assisted]
 */

/** Empty for a guest. */
const { account = "" } = document.body.dataset;

/**
 * @param {View} view
 * @returns {string} The record that a game counts toward: a level, "even", "solo" or none.
 */
export function recordOf({ traits, branch, level, par }) {
  if (branch || traits.guided) return "";
  if (par) return traits.solo ? "solo" : "even";
  return traits.has_levels ? `${level}` : "";
}

/**
 * @param {string} code
 * @param {Outcome} outcome
 */
export function recordPractice(code, outcome) {
  const kept = knownRecord();
  keepCopy({ ...kept, games: { ...kept.games, [code]: outcome } });
}

/** @param {object} record In the shape of the server's. */
export function keepCopy(record) {
  save("practice:account", { ...record, account });
}

/** The player's games, as far as this browser knows. They are dropped once someone else is here. */
export function knownRecord() {
  const kept = load("practice:account");
  if (kept.games && kept.account !== account) save("practice:account", {});
  return kept.account === account ? kept : {};
}

/** @param {{ language?: unknown, length?: unknown }} game Its word set, as the server names it. */
export function wordsOf({ language = "en", length = 5 }) {
  return `${language}-${length}`;
}

/**
 * @param {string | number} record
 * @param {string} rules
 * @param {string} words
 */
function gamesIn(record, rules, words) {
  return Object.values({ ...load("practice"), ...knownRecord().games }).filter(
    (game) =>
      `${game?.record ?? game?.level}` === `${record}` &&
      game.rules === rules &&
      wordsOf(game) === words,
  );
}

/** @param {View} view Whether its score beats every other in its record, which has at least one. */
export function isBest(view) {
  const score = !view.assisted && view.result?.score;
  const scored = gamesIn(recordOf(view), view.rules, wordsOf(view)).filter((game) => game.score);
  if (!score || scored.length < 2) return false;
  return scored.filter((game) => game.score <= score).length === 1;
}

/**
 * @param {string | number} record As `recordOf` names it.
 * @param {string} rules
 * @param {string} words As `wordsOf` names them.
 * @returns {string} Empty before the first result.
 */
export function practiceSummary(record, rules, words) {
  const games = gamesIn(record, rules, words);
  if (!games.length) return "";
  const wins = games.filter((game) => game.won === true);
  const assisted = wins.filter((game) => game.assisted === true).length;
  const scored = games.filter((game) => Number.isInteger(game.score));
  const aside = assisted ? gettext("(%(count)s with hints)", { count: assisted }) : "";
  const score = Math.min(...scored.map((game) => game.score));
  // Translators: the fewest guesses in any game.
  const best = scored.length && gettext("best %(score)s", { score });
  const draws = games.filter((game) => game.drawn === true).length;
  const underPar = scored.filter((game) => game.score < game.par).length;
  const [first, ...rest] =
    record === "solo"
      ? [
          gettext("Solved %(count)s of %(total)s", { count: wins.length, total: games.length }),
          gettext("under par: %(count)s", { count: underPar }),
        ]
      : [
          // Translators: numbers of games, as in "Won 3 (1 with hints) · drawn 1 · lost 2 · best 7".
          gettext("Won %(count)s", { count: wins.length }),
          draws && gettext("drawn %(count)s", { count: draws }),
          gettext("lost %(count)s", { count: games.length - wins.length - draws }),
        ];
  return [`${first} ${aside}`.trim(), ...rest, best].filter(Boolean).join(" · ");
}

/**
 * @param {ParentNode} root
 * @param {string} [rules]
 * @param {string} [words] For the lines that do not name their own.
 */
export function showPracticeRecords(root, rules = "counts", words = "") {
  for (const line of all("[data-practice]", root)) {
    setText(line, practiceSummary(line.dataset.practice ?? "", rules, line.dataset.words ?? words));
  }
}

/** For a page that lists games and results. */
export function mountLists() {
  showPracticeRecords(document);
  addEventListener("practice-synced", () => showPracticeRecords(document));
  // A page restored by Back would list games as they were.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

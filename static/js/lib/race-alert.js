// Calls a racer to their board from a page that is not the race's.

import { callPlayer } from "./attention.js";
import { make } from "./dom.js";
import { followRace, following, hasOpenBoard } from "./race.js";
import { gettext } from "./translation.js";

/** @import { Race } from "./race-types" */

const notice = make("div", { class: "round-alert", role: "alert" });
/** @type {string | null} */
let announced = null;

/** @param {Race} race */
function announce({ round, game }) {
  const dismiss = make("button", { class: "button quiet", type: "button" }, gettext("Not now"));
  dismiss.addEventListener("click", () => notice.replaceChildren());
  notice.replaceChildren(
    make("span", {}, gettext("Round %(number)s of your race is on.", { number: round })),
    make("a", { class: "button primary", href: `/g/${game}` }, gettext("Go to your board")),
    dismiss,
  );
}

/**
 * @param {string} code
 * @param {boolean} isTakenThere A review has nothing to lose, so a new round opens by itself.
 */
export function alertToRounds(code, isTakenThere) {
  document.body.prepend(notice);
  const call = () =>
    callPlayer(notice.firstChild ? gettext("The race has started") : "", { tag: code });

  /** @param {Race | null} before */
  function onChange(before) {
    const { race } = following;
    const board = race && hasOpenBoard(race) ? race.game : null;
    if (board === announced) return;
    announced = board;
    if (race && board) announce(race);
    else notice.replaceChildren();
    call();
    if (board && before && isTakenThere) location.assign(`/g/${board}`);
  }

  document.addEventListener("visibilitychange", () => announced && call());
  followRace(code, onChange, () => notice.remove());
}

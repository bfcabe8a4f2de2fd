// The big screen after a round: the word, then the podium, then the change in the running total.
// All of it is drawn at once, as it will end up. The style sheet's animations do the staging.

import { serverNow } from "../lib/clock.js";
import { byId, fill, make, setText } from "../lib/dom.js";
import { isFinal, rankedMembers } from "../lib/race.js";
import { gettext, ngettext, placed } from "../lib/translation.js";
import { renderResults } from "../pages/race-results.js";
import { confetti, nameTag, withFigures } from "./pieces.js";

/** @import { Member, Race } from "../lib/race-types" */

const MOST_NAMED_ON_A_STEP = 4;
// More than two columns of these could not be read from the back.
const MOST_ROWS = 8;
const FEWEST_ROWS = 4;
const MOST_LEADERS = 2 * MOST_ROWS;
const SCRAPS = { round: 50, final: 140 };

/** @param {number} moved */
function arrow(moved) {
  if (!moved) return make("span", { class: "moved" });
  const [way, places] = [moved > 0 ? "up" : "down", Math.abs(moved)];
  const label =
    moved > 0
      ? ngettext("up %(count)s place", "up %(count)s places", places)
      : ngettext("down %(count)s place", "down %(count)s places", places);
  return make("span", { class: `moved ${way}`, role: "img", "aria-label": label }, `${places}`);
}

/** @param {Member} member */
function leader(member) {
  const { place, points, gained, moved } = member;
  return make(
    "li",
    { "data-place": points ? `${place}` : "" },
    make("span", { class: "place" }, points ? `${place}` : ""),
    nameTag(member),
    arrow(moved),
    make("span", { class: "gained" }, gained ? `+${gained}` : ""),
    make("strong", { "data-before": `${points - gained}` }, make("span", {}, `${points}`)),
  );
}

/** @param {Member[]} ranked */
function renderLeaders(ranked) {
  const shown = ranked.slice(0, MOST_LEADERS);
  const columns = shown.length > MOST_ROWS ? 2 : 1;
  const rows = Math.max(FEWEST_ROWS, Math.ceil(shown.length / columns));
  const formerly = ranked.toSorted(
    (one, other) => other.points - other.gained - (one.points - one.gained) || one.id - other.id,
  );
  fill(withFigures(byId("leaders"), { columns, rows }), JSON.stringify(ranked), () =>
    shown.map((member, at) => {
      // Each slides from where it stood. One who was not listed comes up from below the last.
      const from = formerly.indexOf(member);
      const wasShown = from < shown.length;
      const [column, row] = wasShown ? [Math.floor(from / rows), from % rows] : [columns - 1, rows];
      const offset = { right: column - Math.floor(at / rows), down: row - (at % rows) };
      return withFigures(leader(member), { ...offset, seen: Number(wasShown) });
    }),
  );
}

/** @param {Member} member */
function climb(member) {
  const news = ngettext(
    "%(name)s climbs %(count)s place!",
    "%(name)s climbs %(count)s places!",
    member.moved,
  );
  return placed(news, { name: nameTag(member) });
}

/** @param {Member[]} ranked */
function renderNote(ranked) {
  const [climber] = ranked.toSorted((one, other) => other.moved - one.moved);
  const [shown, total] = [MOST_LEADERS, ranked.length];
  fill(byId("leaders-note"), JSON.stringify(ranked), () => [
    climber?.moved > 1 ? make("span", {}, ...climb(climber)) : "",
    total > shown ? make("small", {}, gettext("Top %(shown)s of %(total)s", { shown, total })) : "",
  ]);
}

/** @param {Race} race */
export function renderReveal(race) {
  const [reveal, ranked] = [byId("reveal"), rankedMembers(race)];
  renderResults(race, MOST_NAMED_ON_A_STEP);
  renderLeaders(ranked);
  renderNote(ranked);
  setText(
    byId("leaders-title"),
    isFinal(race) ? gettext("Final scores") : gettext("Running total"),
  );
  const scraps = byId("podium").hidden ? 0 : SCRAPS[isFinal(race) ? "final" : "round"];
  fill(byId("confetti"), `${race.round}`, () => confetti(scraps));
  // By the server's clock, so that a reload or a redrawn part carries on from the right moment.
  const since = serverNow() - Date.parse(race.ended_at ?? "");
  for (const animation of reveal.getAnimations({ subtree: true })) animation.currentTime = since;
}

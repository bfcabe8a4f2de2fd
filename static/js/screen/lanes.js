// The big screen until a round ends: who is here, and then each guess as it lands.

import { TICK_MS, serverNow } from "../lib/clock.js";
import { all, byId, fill, make, setText } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { OUTCOMES, following } from "../lib/race.js";
import { ngettext, placed } from "../lib/translation.js";
import { confetti, nameTag, withFigures } from "./pieces.js";

/** @import { Race, Racer } from "../lib/race-types" */

// Names are wide, so a list has about this many rows for each column.
const ROWS_A_COLUMN = { arrivals: 4, lanes: 2.5 };
// So that two names are not drawn as if for a stadium.
const FEWEST_ROWS = { arrivals: 6, lanes: 3 };
const CROWD = 12;
const MOST_PIPS = 20;
const SCRAPS = 16;
const CHEER_MS = 4000;
const LAST_MS = 10_000;

let cheering = 0;

/**
 * Gives each racer an item that stays theirs, in one place, so that they can find it at a glance.
 * Nobody scrolls this screen, so the items share out its space.
 * @param {"arrivals" | "lanes"} id
 * @param {Race} race
 * @param {(item: HTMLElement, racer: Racer) => void} draw
 */
function drawRacers(id, { standings }, draw) {
  const list = byId(id);
  const items = new Map(all(":scope > li", list).map((item) => [Number(item.dataset.id), item]));
  for (const racer of standings.toSorted((one, other) => one.id - other.id)) {
    const item = items.get(racer.id) ?? list.appendChild(make("li", { "data-id": `${racer.id}` }));
    items.delete(racer.id);
    draw(item, racer);
  }
  for (const gone of items.values()) gone.remove();
  const columns = Math.max(1, Math.ceil(Math.sqrt(standings.length / ROWS_A_COLUMN[id])));
  withFigures(list, {
    columns,
    rows: Math.max(FEWEST_ROWS[id], Math.ceil(standings.length / columns)),
  });
  byId("race").toggleAttribute("data-crowd", standings.length > CROWD);
}

/** @param {Race} race */
export function renderArrivals(race) {
  setText(
    byId("arrivals-title"),
    ngettext("%(count)s player here", "%(count)s players here", race.standings.length),
  );
  drawRacers("arrivals", race, (item, racer) => fill(item, racer.nickname, () => [nameTag(racer)]));
}

/**
 * @param {Racer} racer
 * @param {Racer} was
 */
function lane(racer, was) {
  const { guesses, place, outcome } = racer;
  const label = place ? ordinal(place) : outcome && OUTCOMES[outcome];
  const pips = Array.from({ length: Math.min(guesses, MOST_PIPS) }, () => make("i"));
  const count = make("strong", { class: "count" }, `${guesses}`);
  const parts = [nameTag(racer), count, make("span", { class: "pips" }, ...pips)];
  if (label) parts.splice(1, 0, make("span", { class: "verdict" }, label));
  if (guesses > was.guesses) {
    for (const part of [count, ...pips.slice(was.guesses - guesses)]) part.classList.add("landed");
    if (!racer.solved) parts.push(make("span", { class: "flash-of-news" }));
  }
  return racer.solved && !was.solved ? [...parts, ...confetti(SCRAPS)] : parts;
}

/** @param {Racer[]} finders Those who have just found the word. */
function cheer(finders) {
  const [first, ...others] = finders;
  const feat = others.length
    ? ngettext(
        "%(name)s and %(count)s more found it!",
        "%(name)s and %(count)s more found it!",
        others.length,
      )
    : // Translators: the count is of guesses.
      ngettext("%(name)s found it in %(count)s!", "%(name)s found it in %(count)s!", first.guesses);
  byId("cheer").replaceChildren(make("span", {}, ...placed(feat, { name: nameTag(first) })));
  clearTimeout(cheering);
  cheering = setTimeout(() => byId("cheer").replaceChildren(), CHEER_MS);
}

/**
 * @param {Race} race
 * @param {Race | null} before
 */
export function renderRound(race, before) {
  const isSameRound = before?.round === race.round;
  const earlier = new Map(isSameRound ? before.standings.map((one) => [one.id, one]) : []);
  if (!isSameRound) byId("cheer").replaceChildren();
  fill(byId("blanks"), `${race.round}`, () =>
    Array.from({ length: race.length }, () => make("span", { class: "tile" }, "?")),
  );
  byId("blanks").ariaLabel = ngettext(
    "A word of %(count)s letter",
    "A word of %(count)s letters",
    race.length,
  );
  drawRacers("lanes", race, (item, racer) => {
    item.dataset.state = racer.solved ? "solved" : racer.done ? "out" : "looking";
    item.dataset.place = `${racer.place ?? ""}`;
    fill(item, JSON.stringify(racer), () => lane(racer, earlier.get(racer.id) ?? racer));
  });
  const finders = race.standings.filter(
    ({ id, solved }) => solved && earlier.get(id)?.solved === false,
  );
  if (finders.length) cheer(finders);
  burnFuse();
}

function burnFuse() {
  const { race } = following;
  if (!race?.deadline_at) return;
  const left = Math.max(0, Date.parse(race.deadline_at) - serverNow());
  withFigures(byId("fuse"), { left: Math.min(1, left / (race.seconds * 1000)) });
  byId("race-clock").toggleAttribute("data-last", left <= LAST_MS);
}

setInterval(burnFuse, TICK_MS);

// A race's page: who is here, the standings, and the results.

import { all, byId, fill, make, setText } from "../lib/dom.js";
import { hasOpenBoard, nameOf, renderStandings, renderTotals } from "../lib/race.js";
import { mountInvite } from "../lib/share.js";
import { ngettext } from "../lib/translation.js";
import { showRace } from "./race-frame.js";
import { renderResults } from "./race-results.js";

/** @import { Race } from "../lib/race-types" */

const MOST_NAMED_ON_A_STEP = 7;

/** @param {Race} race */
function renderArrivals(race) {
  setText(
    byId("arrivals-title"),
    ngettext("%(count)s player here", "%(count)s players here", race.standings.length),
  );
  fill(byId("arrivals"), JSON.stringify(race.standings), () =>
    race.standings.map((racer) => make("li", {}, ...nameOf(race, racer))),
  );
}

const hasJustJoined = location.hash === "#joined";
if (hasJustJoined) history.replaceState(null, "", location.pathname);

mountInvite();
showRace((race, before) => {
  const isJustDealt = before ? before.game !== race.game : hasJustJoined;
  if (isJustDealt && hasOpenBoard(race)) location.assign(`/g/${race.game}`);
  byId("totals").hidden = race.round === 1 && race.status !== "finished";
  renderArrivals(race);
  renderStandings(race);
  renderTotals(all("#totals tbody")[0], race);
  renderResults(race, MOST_NAMED_ON_A_STEP);
});

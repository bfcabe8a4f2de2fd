// What is different about a race's board: the clock and the standings, and a word that stays hidden.

import { callPlayer } from "../../lib/attention.js";
import { byId, setText } from "../../lib/dom.js";
import { ordinal } from "../../lib/format.js";
import { outageInBrief } from "../../lib/outage.js";
import {
  followRace,
  following,
  hasOpenBoard,
  isFinal,
  ownRow,
  renderStandings,
  roundName,
  solvedSoFar,
} from "../../lib/race.js";
import { gettext, ngettext } from "../../lib/translation.js";
import { refresh } from "../connection.js";
import { onChange, state, update } from "../state.js";
import { addVariant } from "../variants.js";
import { cheer, inCapitals } from "../result-wording.js";

/** @import { Race } from "../../lib/race-types" */
/** @import { Status, View } from "../types" */

const code = state.view?.race?.code ?? "";

/** Null on the board of an earlier round. */
function thisRound() {
  return following.race?.game === state.code ? following.race : null;
}

/**
 * @param {View} view
 * @returns {Partial<Status> | null}
 */
function status({ result }) {
  if (!result || result.reason === "cancelled") return null;
  if (result.score) return { headline: cheer(gettext("You found it!")), detail: placing() };
  const word = inCapitals(result.opponent_secret);
  return {
    headline: whyUnsolved(result.forfeit),
    detail: word
      ? gettext("The word was %(word)s.", { word })
      : gettext("You will see the word when the round ends."),
  };
}

/** @param {string | null} forfeit */
function whyUnsolved(forfeit) {
  if (forfeit !== "time") return forfeit ? gettext("You gave up") : gettext("Out of guesses");
  // To the board, the host's ending and the clock's are alike.
  const race = thisRound();
  if (race?.status !== "finished") return gettext("The round is over");
  if (race.ended_early && race.closed) return gettext("The race is over");
  return race.ended_early ? gettext("The host ended the round") : gettext("Time’s up");
}

function placing() {
  const race = thisRound();
  const place = race && ownRow(race)?.place;
  if (!place) return "";
  const isShared = race.standings.filter((racer) => racer.place === place).length > 1;
  const values = { place: ordinal(place), total: race.standings.length };
  if (race.status === "finished") {
    return isShared
      ? gettext("You came joint %(place)s of %(total)s.", values)
      : gettext("You came %(place)s of %(total)s.", values);
  }
  return isShared
    ? gettext("You are joint %(place)s of %(total)s so far.", values)
    : gettext("You are %(place)s of %(total)s so far.", values);
}

/** @param {Race} race */
function finalPlacing({ members, you }) {
  const own = members.find(({ id }) => id === you);
  if (!own?.points) return gettext("Thanks for racing!");
  const isShared = members.filter(({ place }) => place === own.place).length > 1;
  const values = { place: ordinal(own.place) };
  return isShared
    ? ngettext(
        "You finish joint %(place)s, with %(count)s point.",
        "You finish joint %(place)s, with %(count)s points.",
        own.points,
        values,
      )
    : ngettext(
        "You finish %(place)s, with %(count)s point.",
        "You finish %(place)s, with %(count)s points.",
        own.points,
        values,
      );
}

function outcome() {
  const race = thisRound();
  if (!race || race.closed) return gettext("Thanks for racing!");
  const looking = race.standings.filter(({ done }) => !done).length;
  if (race.status === "playing")
    return ngettext(
      "%(count)s player is still looking.",
      "%(count)s players are still looking.",
      looking,
    );
  if (isFinal(race)) return [gettext("That was the last word."), finalPlacing(race)].join(" ");
  return race.host === race.you
    ? gettext("You can start the next round from the race’s page.")
    : gettext("The next round will open by itself.");
}

/** @param {Race | null} before */
function onRaceChange(before) {
  const { race } = following;
  if (!race) return;
  const isNews = before?.game !== race.game && race.game !== state.code;
  if (isNews && hasOpenBoard(race)) location.replace(`/g/${race.game}`);
  // The board hears of the end too, unless its own message was lost.
  if (race.status === "finished" && !state.view?.result?.opponent_secret) refresh();
  // Signing in can put a finished board in this one's place.
  else if (isNews && !state.view?.result) refresh();
  const progress = thisRound() ? solvedSoFar(race) : roundName(race);
  // The board has no socket of its own, and would not notice until the next guess.
  setText(byId("race-solved"), following.isOffline ? outageInBrief() : progress);
  // Translators: the round is a heading of its own, such as "Word 2 of 5".
  const ofList = gettext("%(round)s: standings", { round: roundName(race) });
  for (const id of ["race-dialog-title", "race-panel-title"]) {
    setText(byId(id), race.list_size ? ofList : gettext("Standings"));
  }
  renderStandings(race);
  update();
}

function call() {
  const isUntouched = state.view?.status === "playing" && !state.view.you.guesses.length;
  callPlayer(isUntouched ? gettext("The race has started") : "", { tag: code });
}

addVariant({
  status,
  outcome,
  costOfLeaving: () => gettext("You score nothing in this round, and see the word when it ends."),
});
onChange(call);
document.addEventListener("visibilitychange", call);
followRace(code, onRaceChange, () => {
  // A finished board stays its player's to look at.
  if (!state.view?.result?.opponent_secret) location.replace(`/race/${code}`);
});

// What is different about a daily: its day can turn while the board is open.

import { endOf, localDeadline } from "../../lib/calendar.js";
import { serverNow } from "../../lib/clock.js";
import { byId, fill, make } from "../../lib/dom.js";
import { ordinal } from "../../lib/format.js";
import { request } from "../../lib/http.js";
import { gettext, ngettext, pgettext, placed } from "../../lib/translation.js";
import { minutesUntil, onChange, state } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { Daily, Notice, View } from "../types" */

/** @type {Record<string, string>} By the names that the API gives them. */
const BADGES = {
  Spark: pgettext("badge", "Spark"),
  Flame: pgettext("badge", "Flame"),
  Comet: pgettext("badge", "Comet"),
  Sun: pgettext("badge", "Sun"),
};

/** A board that was over when it was opened has no news to announce. */
const isReopened = state.view?.status !== "playing";
let noticeDismissed = false;
/** @type {string[]} Kept here, because the view stops naming them once they have been seen. */
let announced = [];

/** @param {Daily} daily */
function isOver({ date, ends_at }) {
  return endOf(date, ends_at) <= serverNow();
}

/** @param {Daily} daily Whether playing to the end now would complete the day. */
function stillCounts({ counts_until }) {
  return counts_until !== null && minutesUntil(counts_until) >= 0;
}

/**
 * @param {Daily} daily
 * @returns {Notice | null}
 */
function dayNotice(daily) {
  if (noticeDismissed || !daily.counts_until || !isOver(daily)) return null;
  const values = { number: daily.number, deadline: localDeadline(daily.counts_until) };
  return {
    text: stillCounts(daily)
      ? gettext(
          "A new day has begun. Finish No. %(number)s by %(deadline)s and it still counts.",
          values,
        )
      : gettext(
          "No. %(number)s is in the archive now. Finish it for fun: your streak won’t grow.",
          values,
        ),
    buttons: [
      [gettext("Today’s daily"), () => location.assign(daily.page)],
      [gettext("Carry on"), () => (noticeDismissed = true)],
    ],
  };
}

function newBadges() {
  if (announced.length || isReopened) return announced;
  return state.view?.daily?.new_badges ?? [];
}

function noteBadgesSeen() {
  if (announced.length || document.hidden || !newBadges().length) return;
  announced = newBadges();
  // If this is lost, the daily's page announces them again.
  request("/api/badges/seen", { names: announced }).catch(() => {});
}

/**
 * @param {Daily} daily
 * @param {View["result"]} result
 */
function dayOutcome(daily, result) {
  const { completed, streak = 0, streak_then, missed } = daily;
  if (missed && result?.score) return gettext("You got there, but too late for your streak.");
  if (missed) return gettext("That one got away. The next word starts a fresh streak.");
  if (!completed && result?.forfeit && daily.counts_until)
    return gettext("Next time, play to the end to grow your streak.");
  if (!completed) return gettext("That one was just for fun.");
  if (streak !== streak_then || (isReopened && isOver(daily))) {
    return gettext("This one took your streak to %(streak)s.", { streak: streak_then });
  }
  const badge = newBadges()
    .map((name) => BADGES[name])
    .join(", ");
  const sentences = [
    result?.winner !== "you" && gettext("You played to the end."),
    streak > 1
      ? ngettext("That’s %(count)s day in a row!", "That’s %(count)s days in a row!", streak)
      : gettext("That’s day 1 of your streak!"),
    badge && gettext("New badge: %(badge)s!", { badge }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {View} view */
function costOfLeaving({ daily, puzzle }) {
  const counts = daily && stillCounts(daily);
  if (puzzle)
    return counts ? gettext("You’ll see the word, but it’s a loss and your streak ends.") : "";
  return counts
    ? gettext(
        "You only get one go, and giving up won’t keep your streak alive. Playing to the end will, even if you lose.",
      )
    : gettext("You only get one go at this day.");
}

addVariant({
  notice: ({ daily }) => daily && dayNotice(daily),
  outcome: ({ daily, result }) => daily && dayOutcome(daily, result),
  costOfLeaving,
});
onChange(noteBadgesSeen);
document.addEventListener("visibilitychange", noteBadgesSeen);
onChange(() => {
  const names = newBadges();
  fill(byId("new-badges"), names.join(), () =>
    names.map((name) => {
      // From the bundle that this runs in.
      const src = new URL(`../img/badges/${name.toLowerCase()}.svg`, import.meta.url).href;
      const alt = gettext("%(badge)s badge", { badge: BADGES[name] });
      return make("img", { src, alt, width: "72", height: "72" });
    }),
  );
});
onChange(() => {
  const { clubs = [], daily } = state.view ?? {};
  fill(byId("club-places"), JSON.stringify(clubs), () =>
    clubs.flatMap(({ code, name, place, players }) => [
      // Translators: as in "2nd of 5 in Book Club."
      ...placed(gettext("%(place)s of %(total)s in %(club)s."), {
        place: ordinal(place),
        total: `${players}`,
        club: make(
          "a",
          { href: `/club/${code}?date=${daily?.date}` },
          make("bdi", { translate: "no" }, name),
        ),
      }),
      " ",
    ]),
  );
});
let leaving = false;
// A daily that was opened but never played gives way to the new day, whose page leads back.
onChange(() => {
  const { view } = state;
  if (!view?.daily?.counts_until || view.status !== "playing" || leaving) return;
  const chosen = new URLSearchParams(location.search).has("archive");
  const midWord = state.pad.typed !== "" && stillCounts(view.daily);
  const untouched = view.you.guesses.length === 0 && !midWord;
  leaving = !chosen && untouched && isOver(view.daily);
  if (leaving) location.replace(view.daily.page);
});

// What is different about a daily: its day can turn while the board is open.

import { localDeadline } from "../../lib/calendar.js";
import { byId, fill, make } from "../../lib/dom.js";
import { ordinal } from "../../lib/format.js";
import { request } from "../../lib/http.js";
import { isOver, stillCounts } from "../day.js";
import { onChange, state } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { Daily, Notice, View } from "../types" */

/** A board that was over when it was opened has no news to announce. */
const isReopened = state.view?.status !== "playing";
let noticeDismissed = false;
/** @type {string[]} Kept here, because the view stops naming them once they have been seen. */
let announced = [];

/**
 * @param {Daily} daily
 * @returns {Notice | null}
 */
function dayNotice(daily) {
  if (noticeDismissed || !daily.counts_until || !isOver(daily)) return null;
  const deadline = localDeadline(daily.counts_until);
  return {
    text: stillCounts(daily)
      ? `A new day has begun. Finish No. ${daily.number} by ${deadline} and it still counts.`
      : `No. ${daily.number} is in the archive now. Finish it for fun: your streak won’t grow.`,
    buttons: [
      ["Today’s daily", () => location.assign(daily.page)],
      ["Carry on", () => (noticeDismissed = true)],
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
  if (missed && result?.score) return "You got there, but too late for your streak.";
  if (missed) return "That one got away. The next word starts a fresh streak.";
  if (!completed && result?.forfeit && daily.counts_until)
    return "Next time, play to the end to grow your streak.";
  if (!completed) return "That one was just for fun.";
  if (streak !== streak_then || (isReopened && isOver(daily))) {
    return `This one took your streak to ${streak_then}.`;
  }
  const run = streak > 1 ? `That’s ${streak} days in a row!` : "That’s day 1 of your streak!";
  const badges = newBadges().length ? ` New badge: ${newBadges().join(", ")}!` : "";
  return `${result?.winner === "you" ? "" : "You played to the end. "}${run}${badges}`;
}

/** @param {View} view */
function costOfLeaving({ daily, puzzle }) {
  const counts = daily && stillCounts(daily);
  if (puzzle) return counts ? "You’ll see the word, but it’s a loss and your streak ends." : "";
  return counts
    ? "You only get one go, and giving up won’t keep your streak alive. Playing to the end will, even if you lose."
    : "You only get one go at this day.";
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
      return make("img", { src, alt: `${name} badge`, width: "72", height: "72" });
    }),
  );
});
onChange(() => {
  const { clubs = [], daily } = state.view ?? {};
  fill(byId("club-places"), JSON.stringify(clubs), () =>
    clubs.flatMap(({ code, name, place, players }) => [
      `${ordinal(place)} of ${players} in `,
      make(
        "a",
        { href: `/club/${code}?date=${daily?.date}` },
        make("bdi", { translate: "no" }, name),
      ),
      ". ",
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

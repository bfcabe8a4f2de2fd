// The two clocks of a timed game, and their warnings.

import { TICK_MS, clockFace } from "../../lib/clock.js";
import { byId, setText } from "../../lib/dom.js";
import { outage } from "../../lib/outage.js";
import { settings } from "../../lib/settings.js";
import { chime } from "../../lib/sound.js";
import { gettext, ngettext } from "../../lib/translation.js";
import { announce } from "../announcer.js";
import { askAgain, askIfOverdue } from "../connection.js";
import { onChange, screen, state, update } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { View } from "../types" */

// More than any timer's drift.
const JUMP_MS = 2000;
const WARNING_SECONDS = [60, 30, 10];
const FACES = /** @type {const} */ ([
  ["you", byId("my-clock")],
  ["opponent", byId("their-clock")],
]);

const [page] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

/** The first view came with the page, which may have been some time before its scripts did. */
let heard = { view: state.view, at: page?.responseStart ?? 0, offset: wallOffset() };

/** The last warning given in this turn, in seconds. */
let warned = Infinity;
let wasOut = false;
/** @type {number[]} */
let alarms = [];

function wallOffset() {
  return Date.now() - performance.now();
}

/** @returns {boolean} Whether there is a new view. Call it as soon as there may be. */
function followView() {
  if (heard.view === state.view) return false;
  heard = { view: state.view, at: performance.now(), offset: wallOffset() };
  return true;
}

/**
 * What the latest view said, less the time since it came. The device's own date plays no part.
 * @param {"you" | "opponent"} who
 * @returns {number} In milliseconds. Negative once it has run out, and infinite with no clock.
 */
export function timeLeft(who) {
  const clock = heard.view?.clock;
  if (!clock) return Infinity;
  const elapsed = Math.max(0, (state.stoppedAt ?? performance.now()) - heard.at);
  return clock[who] - (clock.running === who ? elapsed : 0);
}

/** Either the device's clock was set, or the steady one stood still while the device slept. */
function mayHaveSlept() {
  return Math.abs(wallOffset() - heard.offset) > JUMP_MS;
}

/** A short clock is not low from its start. */
function warnings() {
  const half = Math.floor((state.view?.time_control?.seconds ?? 0) / 2);
  return WARNING_SECONDS.map((seconds) => Math.min(seconds, half));
}

/**
 * @param {number} ms
 * @returns {number} The last warning that it has passed, or infinity.
 */
function warningAt(ms) {
  return Math.min(...warnings().filter((seconds) => ms <= seconds * 1000));
}

function isOut() {
  const running = state.view?.clock?.running;
  return running ? timeLeft(running) <= 0 : false;
}

function draw() {
  const running = state.view?.clock?.running;
  for (const [who, face] of FACES) {
    const left = timeLeft(who);
    setText(face, clockFace(left));
    face.toggleAttribute("data-running", running === who);
    face.toggleAttribute("data-unstarted", !running && screen() === "play");
    face.toggleAttribute("data-low", warningAt(left) < Infinity);
  }
}

/** @returns {boolean} Whether a warning was due. */
function warn() {
  const left = timeLeft("you");
  if (state.view?.clock?.running !== "you" || left <= 0 || warningAt(left) >= warned) return false;
  warned = warningAt(left);
  announce(ngettext("%(count)s second left.", "%(count)s seconds left.", Math.ceil(left / 1000)));
  // A background tab is rung for with its title.
  if (settings().sound && !document.hidden) chime();
  return true;
}

function tick() {
  const running = state.view?.clock?.running;
  if (!running) return;
  if (mayHaveSlept()) askAgain();
  askIfOverdue(timeLeft(running));
  if (warn() || isOut() !== wasOut) update();
  else draw();
}

/** A browser may run a background tab's repeating timers only once a minute. */
function setAlarms() {
  for (const alarm of alarms) clearTimeout(alarm);
  const left = timeLeft("you");
  alarms = warnings().map((seconds) => setTimeout(tick, left - seconds * 1000 + TICK_MS));
}

function render() {
  if (!state.view) return;
  if (followView()) setAlarms();
  // Downtime may be given back, so that a warning is due again.
  const isMine = state.view.clock?.running === "you";
  warned = isMine ? Math.max(warned, warningAt(timeLeft("you") - 1000)) : Infinity;
  wasOut = isOut();
  draw();
}

/** @param {View} view */
function status({ status, clock, you, opponent, last_guess }) {
  if (status !== "playing" || !clock) return null;
  if (!clock.running) {
    if (you.arrived && opponent?.arrived)
      return { detail: gettext("Their clock waits while they reconnect.") };
    if (opponent?.arrived) return { detail: gettext("The clocks are about to start.") };
    return { detail: gettext("The clocks start when they see the game.") };
  }
  if (state.stoppedAt) return { detail: gettext("The clocks have stopped.") };
  if (isOut()) {
    // Only the server knows whether that time counted.
    if (outage() === "silent") return { detail: gettext("Waiting for the game to answer…") };
    if (clock.running === "you") return { detail: gettext("Your clock is at zero. Checking…") };
    return { detail: gettext("Their clock is at zero. Checking…") };
  }
  if (warned === Infinity) return null;
  const turn = last_guess ? gettext("Last guess") : gettext("Your turn");
  // Translators: the time left, after "Your turn · ". Room is tight.
  const left = gettext("under %(seconds)s s", { seconds: warned });
  return { headline: `${turn} · ${left}`, tone: "low" };
}

/** @param {View} view */
function reasonToReturn({ status, you }) {
  if (status === "playing" && !you.arrived) return gettext("The game has begun");
  return warned < Infinity
    ? ngettext("Under %(count)s second left", "Under %(count)s seconds left", warned)
    : null;
}

addVariant({ status, reasonToReturn });
onChange(render);
setInterval(tick, TICK_MS);

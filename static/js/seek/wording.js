// What the waiting page says. Its counts are of real people, and it promises a game with nobody.

import { plural } from "../dom.js";
import { seek } from "./seeker.js";

/** @import { Crowd } from "./seeker.js" */

/** @type {Record<string, string>} */
export const CLUES = { counts: "Count clues", colours: "Colour clues" };

export const HEADLINES = {
  idle: "Quick match",
  waiting: "Looking for an opponent",
  offline: "Reconnecting",
  held: "A wait before your next match",
  busy: "Your search is paused",
  paired: "Opponent found",
};

// The server's own words give the time too, which would go stale beside the countdown.
const EARNED_WAIT =
  "You missed or left some recent quick matches, which kept others waiting. " +
  "Playing games to the end makes these waits shorter.";

export const BUSY = {
  game: {
    text: "You are in a timed game. Leave this page open, and the search goes on when it is over.",
    link: "Go to your game",
  },
  invite: {
    text: "You have a timed game waiting to start. Cancel it or close its page, and the search goes on here.",
    link: "Go to your game",
  },
  race: {
    text: "You are in a race. The search goes on here when you leave it, or if no new round starts for a while.",
    link: "Go to your race",
  },
};

/** Another rule set in which someone is waiting. */
export function busierPool() {
  const pools = (seek.status === "waiting" && seek.crowd?.others_elsewhere) || {};
  return Object.keys(pools).find((rules) => pools[rules] > 0);
}

/** @param {number} count */
function peopleAre(count) {
  return plural(count, "person is", "people are");
}

/** @param {Crowd["just_met"]} met */
function offerOf(met) {
  if (!met) return "";
  const hope = met.avoided
    ? "You can wait for someone new, or offer to play again."
    : "You will play again if they want to.";
  return `Only ${met.name} is looking here, and you have just met. ${hope}`;
}

/** @param {Crowd} crowd */
function whoIsHere({ others, others_elsewhere: pools, playing, just_met: met }) {
  const elsewhere = busierPool();
  const sentences = [
    others > 0 && `${plural(others, "other person is", "other people are")} looking too.`,
    offerOf(met),
    !others && !elsewhere && !met && "Nobody else is looking just now.",
    elsewhere &&
      `${peopleAre(pools[elsewhere])} waiting to play with ${CLUES[elsewhere].toLowerCase()}.`,
    playing > 0 && `${peopleAre(playing)} playing.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export function news() {
  const { status, refusal, crowd } = seek;
  if (status === "paired") return "You have a minute to choose your word.";
  if (status === "offline") return "Cannot reach the game. The search goes on as soon as it can.";
  if (refusal) return refusal.code === "must_wait" ? EARNED_WAIT : refusal.message;
  if (status === "busy") return BUSY[crowd?.busy?.kind ?? "game"].text;
  if (seek.code) return "You have a match under way.";
  if (status === "idle") return "A duel with a real person. You are not in the queue.";
  return crowd ? whoIsHere(crowd) : "";
}

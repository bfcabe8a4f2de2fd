// The page on which a player waits for a quick match.

import { all, byId, fill, setText } from "../lib/dom.js";
import { csrfToken } from "../lib/http.js";
import { navigationType, reloadIfRestored } from "../lib/navigation.js";
import { remember } from "../lib/options.js";
import {
  avoidOpponentOf,
  choosePool,
  isSeeking,
  resumeSeeking,
  seek,
  startSeeking,
  stopSeeking,
  timeShown,
  watchSeek,
} from "../lib/seek.js";
import { changeSettings, onSettingsChange, settings } from "../lib/settings.js";
import { prepareChime } from "../lib/sound.js";
import { guardTaps } from "../lib/tap-guard.js";
import { gettext, ngettext, placed } from "../lib/translation.js";
import { renderSwitches, soleLanguageOf } from "./seek-languages.js";
import { mountSlowGames, renderSlowGames } from "./seek-slow.js";

/** @import { Crowd, Pool } from "../lib/seek.js" */

const HEADLINES = {
  idle: gettext("Quick match"),
  waiting: gettext("Looking for an opponent"),
  offline: gettext("Reconnecting"),
  held: gettext("A wait before your next match"),
  busy: gettext("Your search is paused"),
  paired: gettext("Opponent found"),
};
// The server's own words give the time too, which would go stale beside the countdown.
const EARNED_WAIT = gettext(
  "You missed or left some recent quick matches, which kept others waiting. Playing games to the end makes these waits shorter.",
);
const BUSY = {
  game: {
    text: gettext("You are in a timed game. Finish it, and the search carries on here."),
    link: gettext("Go to your game"),
  },
  invite: {
    text: gettext(
      "You have a timed game about to start. Close it, and the search carries on here.",
    ),
    link: gettext("Go to your game"),
  },
  race: {
    text: gettext("You are in a race. When it is over, the search carries on here."),
    link: gettext("Go to your race"),
  },
};

/** @type {Pool & {asked: boolean}} */
const start = JSON.parse(byId("start").textContent ?? "");
const page = byId("seek");
const switcher = byId("seek-switch");
const match = byId("seek-match", HTMLAnchorElement);
const replay = byId("seek-replay");
const engagement = byId("seek-busy", HTMLAnchorElement);
const sound = byId("seek-sound", HTMLInputElement);
const clues = /** @type {HTMLInputElement[]} */ (all("[name=clues]"));
const languages = /** @type {HTMLSelectElement} */ (all(".word-selects [name=language]")[0]);
const [timer] = all(".seek-time");
const time = byId("seek-time");
const firstToken = csrfToken();

let layout = "";
let isLeaving = false;

/** Another rule set in which someone is waiting. */
function busierPool() {
  const pools = (seek.status === "waiting" && seek.crowd?.others_elsewhere) || {};
  return Object.keys(pools).find((rules) => pools[rules] > 0);
}

/** The pools of other languages in which someone is waiting. */
function otherLanguages() {
  return (seek.status === "waiting" && seek.crowd?.other_languages) || [];
}

/**
 * @param {string} rules
 * @param {number} count
 */
function waitingWith(rules, count) {
  return rules === "counts"
    ? ngettext(
        "%(count)s person is waiting to play with count clues.",
        "%(count)s people are waiting to play with count clues.",
        count,
      )
    : ngettext(
        "%(count)s person is waiting to play with colour clues.",
        "%(count)s people are waiting to play with colour clues.",
        count,
      );
}

/** @param {number} count Of those in other languages. */
function waitingAbroad(count) {
  const language = soleLanguageOf(otherLanguages());
  return language
    ? ngettext(
        "%(count)s person is waiting to play in %(language)s.",
        "%(count)s people are waiting to play in %(language)s.",
        count,
        { language },
      )
    : ngettext(
        "%(count)s person is waiting to play in other languages.",
        "%(count)s people are waiting to play in other languages.",
        count,
      );
}

/** @param {Crowd["just_met"]} met */
function offerOf(met) {
  if (!met) return "";
  const hope = met.avoided
    ? gettext("You can wait for someone new, or offer to play again.")
    : gettext("You will play again if they want to.");
  const who = gettext("Only %(name)s is looking here, and you have just met.", { name: met.name });
  return `${who} ${hope}`;
}

/** @param {Crowd} crowd */
function whoIsHere({ others, others_elsewhere: pools, playing, just_met: met }) {
  const elsewhere = busierPool();
  const inOtherLanguages = otherLanguages().reduce((sum, pool) => sum + pool.others, 0);
  const sentences = [
    others > 0 &&
      ngettext(
        "%(count)s other person is looking too.",
        "%(count)s other people are looking too.",
        others,
      ),
    offerOf(met),
    !others &&
      !elsewhere &&
      !inOtherLanguages &&
      !met &&
      gettext("Nobody else is looking just now."),
    elsewhere && waitingWith(elsewhere, pools[elsewhere]),
    inOtherLanguages > 0 && waitingAbroad(inOtherLanguages),
    playing > 0 &&
      ngettext("%(count)s person is playing.", "%(count)s people are playing.", playing),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Its counts are of real people, and it promises a game with nobody. */
function news() {
  const { status, refusal, crowd } = seek;
  if (status === "paired") return gettext("You have a minute to choose your word.");
  if (status === "offline")
    return gettext("Cannot reach the game. The search goes on as soon as it can.");
  if (refusal) return refusal.code === "must_wait" ? EARNED_WAIT : refusal.message;
  if (status === "busy") return BUSY[crowd?.busy?.kind ?? "game"].text;
  if (seek.code) return gettext("You have a match under way.");
  if (status === "idle") return gettext("Play a real person, whoever comes along.");
  return crowd ? whoIsHere(crowd) : "";
}

/** @param {string} address It takes this page's place, so that Back does not come here. */
function leaveFor(address) {
  if (!isLeaving) location.replace(address);
  isLeaving = true;
}

function renderLayout() {
  const elsewhere = busierPool();
  const { busy, just_met: met } = (isSeeking() && seek.crowd) || {};
  const before = layout;
  layout = JSON.stringify([
    seek.status,
    seek.rules,
    seek.language,
    elsewhere,
    otherLanguages(),
    busy,
    met,
  ]);
  if (layout === before) return;
  const focused = document.activeElement;
  page.hidden = false;
  page.dataset.status = seek.status;
  for (const part of all("[data-when]")) {
    part.hidden = !part.dataset.when?.split(" ").includes(seek.status);
  }
  match.hidden = !seek.code;
  match.href = `/g/${seek.code}`;
  byId("seek-start").hidden = seek.status !== "idle" || !match.hidden;
  switcher.hidden = !elsewhere;
  setText(
    switcher,
    elsewhere === "counts" ? gettext("Switch to count clues") : gettext("Switch to colour clues"),
  );
  renderSwitches(byId("seek-languages"), otherLanguages());
  replay.hidden = !met?.avoided;
  if (met) setText(replay, gettext("Play %(name)s again", { name: met.name }));
  engagement.href = busy?.url ?? "/";
  setText(engagement, BUSY[busy?.kind ?? "game"].link);
  for (const choice of clues) choice.checked = choice.value === seek.rules;
  for (const field of all("[name=rules]")) field.setAttribute("value", seek.rules);
  for (const field of all("input[name=language]")) field.setAttribute("value", seek.language);
  languages.value = seek.language;
  if (focused?.closest("[hidden]")) byId("seek-title").focus();
  guardTaps(page);
}

function renderAddress() {
  const address = new URL(location.href);
  address.searchParams.set("rules", seek.rules);
  address.searchParams.set("language", seek.language);
  // The server has it now, and the player may change their mind.
  if (seek.crowd || !isSeeking()) address.searchParams.delete("avoid");
  // For a reload during a hold, when there is no seek on the server to carry on.
  if (address.href === location.href && history.state?.seeking === isSeeking()) return;
  history.replaceState({ seeking: isSeeking() }, "", address);
}

function renderTime() {
  const sentence =
    seek.status === "held"
      ? gettext("The search starts in %(time)s")
      : gettext("You have waited %(time)s");
  fill(timer, sentence, () => placed(sentence, { time }));
  setText(time, timeShown());
}

function render() {
  // The site has switched strangers off since this page came, and the server's own page says so.
  if (seek.refusal?.code === "not_available") return location.reload();
  renderLayout();
  renderAddress();
  renderSlowGames();
  setText(byId("seek-title"), HEADLINES[seek.status]);
  renderTime();
  setText(byId("seek-news"), news());
  if (seek.status === "paired") {
    // A new page could not ring, because the player has not touched it.
    if (!document.hidden) leaveFor(match.href);
  } else if (csrfToken() !== firstToken && !isLeaving) {
    // They have signed in on another tab, which changes whether the game is rated.
    isLeaving = true;
    location.reload();
  }
}

function showSound() {
  sound.checked = settings().sound;
}

switcher.addEventListener("click", () =>
  startSeeking({ ...seek, rules: busierPool() ?? seek.rules }),
);
languages.addEventListener("change", () => choosePool({ ...seek, language: languages.value }));
for (const choice of clues) {
  choice.addEventListener("change", () => {
    remember("quick", { rules: choice.value });
    choosePool({ ...seek, rules: choice.value });
  });
}
replay.addEventListener("click", () => {
  avoidOpponentOf("");
  startSeeking(seek);
});
byId("seek-cancel").addEventListener("click", async () => {
  await stopSeeking();
  if (seek.status === "idle") leaveFor("/");
});
sound.addEventListener("change", () => {
  changeSettings({ sound: sound.checked });
  if (sound.checked) prepareChime();
});
onSettingsChange(showSound);
showSound();

mountSlowGames(leaveFor);
watchSeek(render);
reloadIfRestored(() => history.replaceState(null, ""));
const avoided = new URLSearchParams(location.search).get("avoid");
if (avoided) avoidOpponentOf(avoided);
if (start.asked) startSeeking(start);
else resumeSeeking(start, navigationType() === "reload" && history.state?.seeking === true);

// The quick match page's card for slow games: leave one open, or take one that someone has left.

import { all, byId, setText } from "../lib/dom.js";
import { showRefusal } from "../lib/errors.js";
import { Refusal } from "../lib/http.js";
import { OBSTACLES, pushState, switchOn, watchSubscription } from "../lib/push.js";
import { changeSlowSeek, isSeeking, poolOf, seek, stopSeeking } from "../lib/seek.js";
import { guardTaps } from "../lib/tap-guard.js";
import { gettext, ngettext } from "../lib/translation.js";
import { renderSwitches, soleLanguageOf } from "./seek-languages.js";

/** @import { SlowGame } from "../lib/seek.js" */

const SHORT_WAIT_MS = 10_000;

const card = byId("slow");
const error = byId("slow-error");
const days = Number(card.dataset.days);

/** Whoever comes from a slow game, or has had anything to do with one here, need not wait. */
let isInterested = new URLSearchParams(location.search).has("days");
let isBusy = false;
let alertTrouble = "";
/** @type {{step: string, game: SlowGame}} */
let shown = { step: "", game: { ...poolOf(seek), days } };

/** @param {SlowGame[]} games The one in the player's language that is most like what they seek. */
function closestOf(games) {
  const playable = games.filter(({ language }) => language === seek.language);
  const alike = playable.filter(({ rules }) => rules === seek.rules);
  return alike.find((game) => game.days === days) ?? alike[0] ?? playable[0];
}

/** @returns {typeof shown} */
function nextStep() {
  const wanted = { ...poolOf(seek), days };
  if (["paired", "held"].includes(seek.status)) return { step: "", game: wanted };
  const paired = seek.slowSeeks.find(({ code }) => code);
  const [offer, left] = [closestOf(seek.slowOffers), closestOf(seek.slowSeeks)];
  const hasWaited = seek.status === "waiting" && performance.now() - seek.since >= SHORT_WAIT_MS;
  if (paired) return { step: "paired", game: paired };
  if (offer?.rules === seek.rules) return { step: "take", game: offer };
  if (left?.rules === seek.rules) return { step: "left", game: left };
  if (offer) return { step: "take", game: offer };
  return { step: isInterested || hasWaited ? "leave" : "", game: wanted };
}

/** @param {SlowGame} game */
function termsOf(game) {
  const terms =
    game.rules === "counts"
      ? ngettext(
          "It has count clues, and you each get %(count)s day a move.",
          "It has count clues, and you each get %(count)s days a move.",
          game.days,
        )
      : ngettext(
          "It has colour clues, and you each get %(count)s day a move.",
          "It has colour clues, and you each get %(count)s days a move.",
          game.days,
        );
  const choice = gettext("Take it, or keep looking for a live game.");
  return isSeeking() ? `${terms} ${choice}` : terms;
}

function renderAlerts() {
  const state = pushState();
  byId("slow-alert").hidden = shown.step !== "left" || !["off", "install"].includes(state);
  const usual = state === "on" ? gettext("This device will get an alert.") : "";
  setText(byId("slow-alerts"), alertTrouble || usual);
}

/** @param {SlowGame[]} offers */
function newsOf(offers) {
  const language = soleLanguageOf(offers);
  if (!language) return gettext("Slow games are waiting in other languages.");
  return offers.length > 1
    ? gettext("Slow games are waiting in %(language)s.", { language })
    : gettext("A slow game is waiting in %(language)s.", { language });
}

/** They never bring the card up by themselves: most players could not take them. */
function renderOtherLanguages() {
  const isFree = shown.step === "leave" || shown.step === "left";
  const offers = seek.slowOffers.filter(({ language }) => isFree && language !== seek.language);
  renderSwitches(byId("slow-languages"), offers);
  byId("slow-elsewhere").hidden = !offers.length;
  setText(byId("slow-elsewhere-news"), offers.length ? newsOf(offers) : "");
}

export function renderSlowGames() {
  const before = shown;
  const focused = card.contains(document.activeElement) ? document.activeElement : null;
  shown = nextStep();
  isInterested ||= Boolean(shown.step);
  card.hidden = !shown.step;
  for (const part of all("[data-step]", card)) part.hidden = part.dataset.step !== shown.step;
  // An offer with the other clues does not stop the player from leaving their own.
  const isOtherClues = shown.step === "take" && shown.game.rules !== seek.rules;
  if (isOtherClues) byId("slow-leave").hidden = false;
  byId("slow-leave").classList.toggle("primary", !isOtherClues);
  setText(byId("slow-terms"), termsOf(shown.game));
  renderAlerts();
  renderOtherLanguages();
  if (focused?.closest("[hidden]")) {
    (all("[data-step]:not([hidden]) h2", card)[0] ?? byId("seek-title")).focus();
  }
  if (JSON.stringify(shown) !== JSON.stringify(before)) guardTaps(byId("seek"));
}

/**
 * @param {string} id
 * @param {() => Promise<unknown>} act
 */
function onPress(id, act) {
  byId(id).addEventListener("click", async () => {
    if (isBusy) return;
    isBusy = true;
    setText(error, "");
    try {
      await act();
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      showRefusal(error, refusal);
    } finally {
      isBusy = false;
    }
  });
}

/** @param {(address: string) => void} leaveFor */
export function mountSlowGames(leaveFor) {
  /** @param {{code?: string}} reply */
  async function openIfPaired({ code }) {
    if (!code) return;
    if (isSeeking()) await stopSeeking();
    // A live match that was made meanwhile cannot wait, and the slow game can.
    if (seek.status !== "paired") leaveFor(`/g/${code}`);
  }

  /** @param {object} wanted */
  const enter = (wanted) => changeSlowSeek("/api/seek", wanted).then(openIfPaired);

  onPress("slow-leave", () => enter({ ...poolOf(seek), days }));
  onPress("slow-take", () => enter({ ...shown.game, take_only: true }));
  onPress("slow-open", () => openIfPaired(shown.game));
  onPress("slow-withdraw", () => {
    const query = new URLSearchParams({ ...poolOf(shown.game), days: `${shown.game.days}` });
    return changeSlowSeek(`/api/seek/cancel?${query}`, {});
  });
  onPress("slow-alert", async () => {
    alertTrouble = pushState() === "install" ? OBSTACLES.install : await switchOn();
    renderSlowGames();
  });
  watchSubscription(renderAlerts);
}

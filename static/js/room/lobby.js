// Before the first guess: choosing a word, and the waiting room.

import { byId, setText } from "../lib/dom.js";
import { offerSharing } from "../lib/share.js";
import { gettext, ngettext } from "../lib/translation.js";
import { isSharedDevice, onChange, screen, state, update } from "./state.js";
import { variantsSay } from "./variants.js";
import { LENGTH, LENGTH_IN_WORDS } from "./word-set.js";

/** @import { View } from "./types" */

/** @param {string} text A player who has a seat is told of colours, as a visitor is by the invite. */
function withClues(text) {
  const clues = gettext("This game has colour clues.");
  return state.view?.rules === "colours" ? `${text} ${clues}` : text;
}

/** @param {View} view */
function whoWillGuess({ traits, opponent }) {
  // Translators: "it" is the reader's secret word.
  if (traits.has_levels) return gettext("The computer will try to guess it.");
  return opponent
    ? gettext("%(name)s will try to guess it.", { name: opponent.name })
    : gettext("Your friend will try to guess it.");
}

/** @returns {string[]} A title, then sentences. */
function choosingWords() {
  const { view, host } = state;
  const length = LENGTH_IN_WORDS;
  if (!view) {
    return [
      gettext("%(name)s challenges you", { name: host }),
      ngettext(
        "Pick a secret %(length)s-letter word, then race to find theirs.",
        "Pick a secret %(length)s-letter word, then race to find theirs.",
        LENGTH,
        { length },
      ),
      state.rules === "colours"
        ? gettext("Each tile gets a colour.")
        : gettext("Each guess tells you how many letters you share."),
    ];
  }
  if (isSharedDevice()) {
    return [
      gettext("%(name)s, choose your secret word", { name: view.you.name }),
      gettext("%(name)s, look away.", { name: view.opponent?.name }),
    ];
  }
  return [
    gettext("Choose your secret word"),
    whoWillGuess(view),
    ngettext(
      "Type %(length)s letter, then press Enter.",
      "Type %(length)s letters, then press Enter.",
      LENGTH,
      { length },
    ),
  ];
}

function renderChoosing() {
  const { view } = state;
  const [title, ...sentences] = choosingWords();
  setText(byId("choose-title"), title);
  setText(byId("choose-text"), variantsSay("choosing")[0] ?? withClues(sentences.join(" ")));
  byId("peek").hidden = !isSharedDevice();
  byId("peek").ariaPressed = String(state.peeking);
  byId("invite-first").hidden = !view?.traits.joinable || view.opponent !== null;
}

/** @param {View} view */
function waitingWords({ opponent, strangers, rated }) {
  if (!opponent) {
    // Translators: "they" is the one friend who is invited.
    const account = rated ? gettext("They need an account.") : gettext("They need no account.");
    return [account, gettext("The invite lasts a day.")];
  }
  // Translators: "they" is the opponent, here and in the other messages of a game's page.
  const start = gettext("The game starts when they lock their word.");
  if (opponent.present) return [start, gettext("They are here.")];
  return [
    start,
    strangers
      ? gettext("They are not here just now.")
      : gettext("They are not here just now; the link brings them back."),
  ];
}

function renderWaiting() {
  if (!state.view) return;
  if (screen() === "wait") import("./variants/alerts.js");
  const { you, opponent, strangers, challenger } = state.view;
  setText(
    byId("wait-title"),
    opponent
      ? gettext("Waiting for %(name)s", { name: opponent.name })
      : gettext("Invite a friend"),
  );
  const [special] = variantsSay("waiting");
  setText(byId("wait-text"), withClues(special ?? waitingWords(state.view).join(" ")));
  byId("invite").hidden = strangers || Boolean(challenger || opponent?.present);
  byId("back-to-choosing").hidden = you.locked;
}

/** @param {string} [message] Shown once the page has opened again, at the same step. */
export function reopen(message = "") {
  history.replaceState({ reopened: { inviting: state.inviting, message } }, "");
  location.reload();
}

export function mountLobby() {
  if (history.state?.reopened) {
    Object.assign(state, history.state.reopened);
    history.replaceState(null, "");
  }
  offerSharing("invite", byId("invite-link", HTMLInputElement), () => ({
    title: document.querySelector('[property="og:site_name"]')?.getAttribute("content") ?? "",
    text: gettext("Can you find my secret word before I find yours?"),
    url: state.link,
  }));
  byId("peek").addEventListener("click", () => update({ peeking: !state.peeking }));
  byId("invite-first").addEventListener("click", () => update({ inviting: true }));
  byId("back-to-choosing").addEventListener("click", () => update({ inviting: false }));
  onChange(renderChoosing);
  onChange(renderWaiting);
}

// Before the first guess: choosing a word, and the waiting room.

import { byId, setText } from "../lib/dom.js";
import { offerSharing } from "../lib/share.js";
import { isSharedDevice, onChange, screen, state, update } from "./state.js";
import { variantsSay } from "./variants.js";
import { LENGTH_IN_WORDS } from "./word-set.js";

/** @param {string} text A player who has a seat is told of colours, as a visitor is by the invite. */
function withClues(text) {
  return state.view?.rules === "colours" ? `${text} This game has colour clues.` : text;
}

function renderChoosing() {
  const { view, host } = state;
  const rival = view?.traits.has_levels ? "The computer" : (view?.opponent?.name ?? "Your friend");
  let title = "Choose your secret word";
  let text = `${rival} will try to guess it. Type ${LENGTH_IN_WORDS} letters, then press Enter.`;
  if (!view) {
    title = `${host} challenges you`;
    text =
      `Pick a secret ${LENGTH_IN_WORDS}-letter word, then race to find theirs. ` +
      (state.rules === "colours"
        ? "Each tile gets a colour."
        : "Each guess tells you how many letters you share.");
  } else if (isSharedDevice()) {
    title = `${view.you.name}, choose your secret word`;
    text = `${rival}, look away.`;
  }
  setText(byId("choose-title"), title);
  setText(byId("choose-text"), variantsSay("choosing")[0] ?? withClues(text));
  byId("peek").hidden = !isSharedDevice();
  byId("peek").ariaPressed = String(state.peeking);
  byId("invite-first").hidden = !view?.traits.joinable || view.opponent !== null;
}

function renderWaiting() {
  if (!state.view) return;
  if (screen() === "wait") import("./variants/alerts.js");
  const { you, opponent, strangers, rated, challenger } = state.view;
  setText(byId("wait-title"), opponent ? `Waiting for ${opponent.name}` : "Invite a friend");
  const [special] = variantsSay("waiting");
  const away = `They are not here just now${strangers ? "" : "; the link brings them back"}.`;
  const usual = opponent
    ? `The game starts when they lock their word. ${opponent.present ? "They are here." : away}`
    : `They need ${rated ? "an" : "no"} account. The invite lasts a day.`;
  setText(byId("wait-text"), withClues(special ?? usual));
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
    text: "Can you find my secret word before I find yours?",
    url: state.link,
  }));
  byId("peek").addEventListener("click", () => update({ peeking: !state.peeking }));
  byId("invite-first").addEventListener("click", () => update({ inviting: true }));
  byId("back-to-choosing").addEventListener("click", () => update({ inviting: false }));
  onChange(renderChoosing);
  onChange(renderWaiting);
}

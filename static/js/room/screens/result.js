// The end of a game: both secrets, and what to do next.

import { all, byId, fill, make, setText } from "../../dom.js";
import { Refusal } from "../../http.js";
import { practiceSummary } from "../../practice.js";
import { changeSettings, settings } from "../../settings.js";
import { settle } from "../../settle.js";
import { send } from "../server/link.js";
import { can, isRemote, isSharedDevice, onChange, screen, state } from "../state.js";
import { dayOutcome } from "./daily.js";

/** @import { Command, View } from "../types" */

const rematchButton = byId("rematch");
const rematchLink = byId("rematch-link", HTMLAnchorElement);
const kudosButton = byId("kudos");

let actionsShown = "";

/**
 * @param {string} id
 * @param {string} label
 * @param {string | null | undefined} word
 * @param {boolean} found
 */
function showSecret(id, label, word, found) {
  const row = byId(id);
  /** @type {HTMLElement} */ (row.parentElement).hidden = !word;
  setText(byId(`${id}-label`), label);
  const meaning = state.view?.definitions[word ?? ""];
  const source = state.view?.definition_sources[word ?? ""];
  setText(byId(`${id}-meaning`), meaning ? `${meaning} · ${source}` : "");
  fill(row, word ?? "", () => [
    ...[...(word ?? "")].map((letter) =>
      make(
        "span",
        { class: "tile", "data-mark": found ? "proven" : "", "aria-hidden": "true" },
        letter,
      ),
    ),
    make("span", { class: "visually-hidden" }, word ?? ""),
  ]);
}

/** @param {Command} command */
async function sendFromResult(command) {
  setText(byId("result-error"), "");
  try {
    return await send(command);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(byId("result-error"), error.message);
    return null;
  }
}

async function rematch() {
  const view = await sendFromResult({ type: "rematch" });
  if (view?.rematch) location.assign(`/g/${view.rematch.code}`);
}

export function isAskedForRematch() {
  const { view } = state;
  const offered = view?.rematch_stage === "offered" && view.rematch?.asked_by === "opponent";
  return offered && isRemote() && can("rematch");
}

/** @param {View} view */
function note(view) {
  if (view.daily) return dayOutcome(view.daily);
  if (view.traits.has_levels && view.level) {
    const summary = practiceSummary(view.level, view.rules);
    return summary && `Level ${view.level} in this browser: ${summary.toLowerCase()}`;
  }
  if (!view.result?.opponent_secret) return "Start another whenever you like.";
  if (view.status === "cancelled" && !view.you.arrived) {
    return "It was called off before you saw it begin.";
  }
  const name = view.opponent?.name;
  return [
    view.you.gave_kudos && "Kudos sent.",
    view.opponent?.gave_kudos && `${name} gave you kudos: +2 karma.`,
    isAskedForRematch() && `${name} wants a rematch.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A guest hears once what an account would keep, after a result that it would keep. */
function offerAccount() {
  const offer = document.getElementById("account-offer");
  const { view } = state;
  const kept = view?.status === "finished" && (view.traits.on_record || view.daily);
  if (!offer || !kept || settings().offeredAccount) return;
  offer.hidden = false;
  changeSettings({ offeredAccount: true });
}

/** @param {View} view */
function rematchLabel({ rematch }) {
  if (!isRemote()) return "Play again";
  if (!rematch) return "Rematch";
  return rematch.asked_by === "you" ? "Go to the rematch" : "Accept the rematch";
}

/** @param {View} view Once a rematch has been taken up, there is only a link to it. */
function renderRematch(view) {
  const { rematch, rematch_stage: stage } = view;
  const takenUp = isRemote() && rematch !== null && stage !== "offered";
  setText(rematchButton, rematchLabel(view));
  rematchButton.hidden = takenUp || !can("rematch");
  setText(rematchLink, stage === "over" ? "See the rematch" : "Go to the rematch");
  rematchLink.hidden = !takenUp;
  if (takenUp) rematchLink.href = `/g/${rematch.code}`;
}

function render() {
  const { view } = state;
  if (!view || screen() !== "result") return;
  const { result, you, opponent } = view;
  const theirs = opponent ? `${opponent.name}’s word` : "The word";
  const found = result?.winner === "you" && result.reason === "solved";
  showSecret("their-secret", theirs, result?.opponent_secret, found);
  showSecret("my-secret", isSharedDevice() ? `${you.name}’s word` : "Your word", you.secret, false);
  byId("secrets").hidden = !result?.opponent_secret;
  const played = you.guesses.length > 0 || Boolean(opponent?.guesses.length);
  byId("review").hidden = !result?.opponent_secret || !played;
  setText(byId("result-note"), note(view));
  renderRematch(view);
  if (!can("kudos") && document.activeElement === kudosButton) byId("headline").focus();
  kudosButton.hidden = !can("kudos");
  offerAccount();
  settleMovedActions();
}

/** When one button goes, such as Give kudos, its neighbours take its place. */
function settleMovedActions() {
  const before = actionsShown;
  actionsShown = all("#result .button:not([hidden])")
    .map(({ id }) => id)
    .join();
  if (before && before !== actionsShown) settle(byId("result"));
}

export function mountResult() {
  rematchButton.addEventListener("click", rematch);
  kudosButton.addEventListener("click", () => sendFromResult({ type: "kudos" }));
  onChange(render);
}

// The result screen: both secrets, a note, what to do next, and at most one offer.

import { nameOfSource } from "../lib/definitions.js";
import { byId, fill, make, setText } from "../lib/dom.js";
import { changeSettings, onSettingsChange, settings } from "../lib/settings.js";
import { onSavedElsewhere } from "../lib/storage.js";
import { gettext } from "../lib/translation.js";
import { announce } from "./announcer.js";
import { hasLoser, isFaceDown, noteIfShown, turnOver, watchContinuation } from "./face-down.js";
import { isAskedForRematch, mountActions, renderActions } from "./result-actions.js";
import { inCapitals } from "./result-wording.js";
import { writeLine } from "./screens.js";
import { hasSolved, isSharedDevice, onChange, screen, state } from "./state.js";
import { variantsSay } from "./variants.js";
import { LANGUAGE, LENGTH } from "./word-set.js";
import { unfitWordButton } from "./word-votes.js";

/** @import { View } from "./types" */

const faceDownOffer = byId("face-down-offer");
const faceDownBox = byId("face-down", HTMLInputElement);

/** @param {string} word */
function spellingOf(word) {
  return state.view?.spellings[word] ?? word;
}

/** @param {string} word The tiles wear its accents, unless a letter such as Œ takes two of them. */
function onTiles(word) {
  const proper = inCapitals(word)?.toLowerCase();
  return proper?.length === LENGTH ? proper : word;
}

/** @param {string} word Its spelling, if the tiles cannot show it, and its meaning and source. */
function entryFor(word) {
  const [spelling, meaning] = [spellingOf(word), state.view?.definitions[word]];
  const source = nameOfSource(state.view?.definition_sources[word]);
  const credit = make("a", { href: "/credits" }, gettext("Source: %(source)s", { source }));
  return [
    spelling.toLowerCase() === onTiles(word)
      ? ""
      : make("b", { class: "spelling", lang: LANGUAGE, translate: "no" }, spelling),
    meaning
      ? make(
          "details",
          { class: "definition" },
          make("summary", { lang: LANGUAGE, "data-label": gettext("Show its source") }, meaning),
          credit,
        )
      : "",
  ];
}

/**
 * @param {string} word
 * @param {boolean} found
 */
function faces(word, found) {
  const tile = { class: "tile", "data-mark": found ? "placed" : "", "aria-hidden": "true" };
  return [
    ...[...onTiles(word)].map((letter) => make("span", { ...tile, lang: LANGUAGE }, letter)),
    make("span", { class: "visually-hidden", lang: LANGUAGE }, spellingOf(word)),
  ];
}

function backs() {
  return [
    ...Array.from({ length: LENGTH }, () =>
      make("span", { class: "tile back", "aria-hidden": "true" }),
    ),
    // Translators: said of a secret word whose tiles have not been turned over.
    make("span", { class: "visually-hidden" }, gettext("Face down")),
  ];
}

/** @param {string} word */
function turnButton(word) {
  const button = make("button", { class: "button quiet", type: "button" }, gettext("Turn it over"));
  button.addEventListener("click", () => {
    turnOver();
    announce(gettext("The word was %(word)s.", { word: inCapitals(word) }));
  });
  return button;
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} word Empty where there is none.
 * @param {{found?: boolean, dealt?: boolean, faceDown: boolean}} look
 */
function showSecret(id, label, word, { found = false, dealt = false, faceDown }) {
  const [row, meaning] = [byId(id), byId(`${id}-meaning`)];
  /** @type {HTMLElement} */ (row.parentElement).hidden = !word;
  writeLine(byId(`${id}-label`), label);
  if (!faceDown && meaning.querySelector(".button:focus")) byId("headline").focus();
  const key = `${word} ${faceDown}`;
  fill(row, key, () => (faceDown ? backs() : faces(word, found)));
  fill(meaning, key, () =>
    faceDown ? [turnButton(word)] : [...entryFor(word), dealt ? unfitWordButton(word) : ""],
  );
}

/** @param {View} view */
function theirLabel({ opponent, traits }) {
  if (!opponent) return gettext("The word");
  if (!traits.remote && !isSharedDevice()) return gettext("Computer’s word");
  return gettext("%(name)s’s word", { name: opponent.name });
}

/** @param {View} view */
function renderSecrets(view) {
  const { result, you } = view;
  const [faceDown, won] = [isFaceDown(view), result?.winner === "you"];
  showSecret("their-secret", theirLabel(view), result?.opponent_secret ?? "", {
    found: hasSolved(view, you),
    dealt: view.dealt_words.includes(result?.opponent_secret ?? ""),
    faceDown: faceDown && !won,
  });
  const mine = isSharedDevice()
    ? gettext("%(name)s’s word", { name: you.name })
    : gettext("Your word");
  showSecret("my-secret", mine, you.secret ?? "", { faceDown: faceDown && won });
  byId("secrets").hidden = !result?.opponent_secret;
  noteIfShown(view);
}

/**
 * @param {View} view
 * @returns {(string | false | undefined)[]}
 */
function sentences(view) {
  const { you, opponent } = view;
  if (view.traits.guided) return [];
  const [outcome] = variantsSay("outcome");
  if (outcome) return [outcome];
  if (view.branch)
    return [gettext("This one was just for fun. Your first result stays as it was.")];
  if (!view.result?.opponent_secret) return [gettext("Start another whenever you like.")];
  if (view.status === "cancelled" && !you.arrived) {
    return [gettext("It was called off before you saw it begin.")];
  }
  return [
    ...variantsSay("record"),
    you.gave_kudos && gettext("Kudos sent."),
    opponent?.gave_kudos && gettext("%(name)s gave you kudos: +2 karma.", { name: opponent.name }),
    isAskedForRematch() && gettext("%(name)s wants a rematch.", { name: opponent?.name }),
  ];
}

/** @param {View} view What a result means beyond itself: a streak, a record, kudos or a rematch. */
function renderNote(view) {
  setText(byId("result-note"), sentences(view).filter(Boolean).join(" "));
}

/** @param {View} view */
function offerFaceDown(view) {
  const { faceDown, offeredFaceDown } = settings();
  faceDownBox.checked = faceDown;
  // A daily's result has enough on it already.
  if (!hasLoser(view) || view.daily || faceDown || offeredFaceDown) return;
  faceDownOffer.hidden = false;
  changeSettings({ offeredFaceDown: true });
}

/** @param {View} view A guest hears what an account would keep, after a result that it would keep. */
function offerAccount(view) {
  const offer = document.getElementById("account-offer");
  const kept = view.status === "finished" && view.traits.on_record;
  if (!offer || !kept || settings().offeredAccount) return;
  offer.hidden = false;
  changeSettings({ offeredAccount: true });
}

/** @param {View} view Each is offered once, and never two at a time. */
function renderOffers(view) {
  offerFaceDown(view);
  if (faceDownOffer.hidden) offerAccount(view);
}

function render() {
  const { view } = state;
  if (!view || screen() !== "result") return;
  renderSecrets(view);
  renderNote(view);
  renderOffers(view);
  renderActions(view);
}

export function mountResult() {
  // The view that the page came with has been read, and may name a word that is face down.
  byId("start").remove();
  faceDownBox.addEventListener("change", () => changeSettings({ faceDown: faceDownBox.checked }));
  mountActions();
  watchContinuation();
  // Either may turn a word over, or face down.
  onSettingsChange(render);
  onSavedElsewhere(render);
  addEventListener("practice-synced", render);
  onChange(render);
}

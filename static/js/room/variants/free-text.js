// Among strangers, chat has only the quick phrases until both agree to type freely.

import { byId, setText } from "../../lib/dom.js";
import { showRefusal } from "../../lib/errors.js";
import { Refusal } from "../../lib/http.js";
import { load, save } from "../../lib/storage.js";
import { guardTaps } from "../../lib/tap-guard.js";
import { gettext, pgettext } from "../../lib/translation.js";
import { announce } from "../announcer.js";
import { fetchChat } from "../chat-messages.js";
import { send } from "../connection.js";
import { can, onChange, state } from "../state.js";

/** @import { Chat } from "../types" */

/** @typedef {NonNullable<Chat["free_text"]>} FreeText */

const panel = byId("chat");
const toggle = byId("chat-toggle");
const error = byId("chat-error");
const field = byId("chat-text", HTMLInputElement);
const bar = byId("free-text");
const yes = byId("free-text-yes");
const no = byId("free-text-no");
const usualPlaceholder = field.placeholder;

let shownStage = "";
let hadAgreed = false;

/** @param {FreeText} freeText */
function stageOf({ open, agreed, offer }) {
  if (open) return "open";
  if (agreed) return "waiting";
  return offer ? "offered" : "closed";
}

/** @param {ReturnType<typeof stageOf>} stage */
function wording(stage) {
  const name = state.view?.opponent?.name;
  return {
    closed: {
      text: gettext("Quick phrases only, until you both agree to type."),
      yes: gettext("Agree to type"),
    },
    offered: {
      text: gettext("%(name)s would like to type freely.", { name }),
      yes: pgettext("button", "Agree"),
      no: gettext("No thanks"),
    },
    waiting: {
      text: gettext("You can type freely once %(name)s agrees too.", { name }),
      // Translators: a button that withdraws the offer to type freely.
      no: gettext("Take it back"),
    },
    open: { text: gettext("You can both type freely."), no: gettext("Phrases only") },
  }[stage];
}

/** @param {boolean} on */
async function answer(on) {
  error.textContent = "";
  try {
    await send({ type: "free_text", on });
    // Its push may be lost.
    await fetchChat();
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    showRefusal(error, refusal);
  }
}

/**
 * Marks the chat's button until the offer has been seen, in any tab or rematch.
 * @param {number | null} offer
 */
function pointOut(offer) {
  const key = `notes:offer:${offer}`;
  let unseen = offer !== null && !load(key).savedAt;
  if (unseen && !panel.hidden && !document.hidden) {
    save(key, { savedAt: Date.now() });
    unseen = false;
  }
  toggle.toggleAttribute("data-offer", unseen);
  if (unseen) toggle.setAttribute("aria-describedby", "free-text-state");
  else toggle.removeAttribute("aria-describedby");
}

function render() {
  const freeText = state.chat?.free_text;
  bar.hidden = !freeText || !can("free_text") || Boolean(state.chat?.off || state.chat?.blocked);
  panel.toggleAttribute("data-free-text", Boolean(freeText?.open));
  if (!freeText) return;
  const stage = stageOf(freeText);
  const words = wording(stage);
  setText(byId("free-text-state"), words.text);
  pointOut(bar.hidden ? null : freeText.offer);
  if (stage === shownStage) return;

  const hadFocus = bar.contains(document.activeElement);
  bar.dataset.stage = stage;
  field.placeholder = freeText.open ? usualPlaceholder : gettext("Quick phrases only");
  yes.textContent = words.yes ?? "";
  no.textContent = words.no ?? "";
  yes.classList.toggle("primary", stage === "offered");
  if (shownStage) {
    error.textContent = "";
    announce(words.text);
    guardTaps(byId("chat-phrases"));
    // An opponent who keeps changing their mind must not keep the way out from working.
    if (!(hadAgreed && freeText.agreed)) guardTaps(bar);
    if (hadFocus) byId("chat-title").focus();
  }
  shownStage = stage;
  hadAgreed = freeText.agreed;
}

yes.addEventListener("click", () => answer(true));
no.addEventListener("click", () => answer(false));
onChange(render);
render();

// A stranger may have gone for good, so their rematch can be given up for a new opponent.

import { all, byId } from "../../lib/dom.js";
import { Refusal } from "../../lib/http.js";
import { gettext } from "../../lib/translation.js";
import { refresh, send } from "../connection.js";
import { onChange, state, update } from "../state.js";

// Translators: the opponent has just locked in their secret word.
const TOO_LATE = gettext("They just locked, so the rematch is on.");

const buttons = all(".seek-instead");

async function seekInstead() {
  try {
    await send({ type: "cancel" });
    byId("seek-again", HTMLFormElement).requestSubmit();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await refresh();
    update({ message: error.code === "already_started" ? TOO_LATE : error.message });
  }
}

function render() {
  const isTooLate = Boolean(state.view?.opponent?.locked || state.view?.strangers_off);
  for (const button of buttons) button.hidden = isTooLate;
}

for (const button of buttons) button.addEventListener("click", seekInstead);
onChange(render);
render();

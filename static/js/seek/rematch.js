// A stranger may have gone for good, so their rematch can be given up for a new opponent.

import { all, byId } from "../dom.js";
import { Refusal } from "../http.js";
import { refresh, send } from "../room/server/link.js";
import { onChange, state, update } from "../room/state.js";

const TOO_LATE = "They just locked, so the rematch is on.";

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
  for (const button of buttons) button.hidden = Boolean(state.view?.opponent?.locked);
}

for (const button of buttons) button.addEventListener("click", seekInstead);
onChange(render);
render();

// The end of a game. Its code is in ../result/, and is left out of the page's first load.

import { byId, setText } from "../../dom.js";
import { can, isRemote, onChange, screen, state, update } from "../state.js";

export function isAskedForRematch() {
  const { view } = state;
  const offered = view?.rematch_stage === "offered" && view.rematch?.asked_by === "opponent";
  return offered && isRemote() && can("rematch");
}

export function mountResult() {
  const wasOver = screen() === "result";
  let isAskedFor = false;

  // A browser does not ask again for a module that failed, so only a new page can have it.
  function recover() {
    if (screen() !== "result") return;
    if (wasOver) setText(byId("result-error"), "Part of this page did not load. Please reload it.");
    else if (state.connection !== "offline") location.reload();
  }

  // From the first guess, so that the result is ready when it comes.
  onChange(async () => {
    if (isAskedFor || (screen() !== "result" && !state.view?.you.guesses.length)) return;
    isAskedFor = true;
    const panel = await import("../result/panel.js").catch(() => null);
    if (panel) panel.mountPanel();
    else onChange(recover);
    update();
  });
}

// The result screen: the secrets, a note, what to do next, and at most one offer.

import { onSettingsChange } from "../../settings.js";
import { onSavedElsewhere } from "../../storage.js";
import { onChange, screen, state } from "../state.js";
import { mountActions, renderActions } from "./actions.js";
import { watchContinuation } from "./continuation.js";
import { renderNote } from "./note.js";
import { mountOffers, renderOffers } from "./offers.js";
import { mountSecrets, renderSecrets } from "./secrets.js";

function render() {
  const { view } = state;
  if (!view || screen() !== "result") return;
  renderSecrets(view);
  renderNote(view);
  renderOffers(view);
  renderActions(view);
}

export function mountResult() {
  mountSecrets();
  mountOffers();
  mountActions();
  watchContinuation();
  // Either may turn a word over, or face down.
  onSettingsChange(render);
  onSavedElsewhere(render);
  addEventListener("practice-synced", render);
  onChange(render);
}

// The Share button of a result.

import { byId } from "../lib/dom.js";
import { copyText, inTheme, shareOr } from "../lib/share.js";
import { gettext } from "../lib/translation.js";
import { state, update } from "./state.js";

/** @import { View } from "./types" */

/** @param {string} text */
async function copy(text) {
  const isLocal = document.querySelector("[data-reach=computer]") !== null;
  const message = isLocal
    ? gettext("Copied. Its link works only on this computer.")
    : gettext("Copied. Paste it anywhere.");
  if (await copyText(text)) return update({ message });
  const field = byId("copy-text", HTMLTextAreaElement);
  field.value = text;
  field.rows = text.split("\n").length + 1;
  const dialog = byId("copy-result", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
  field.focus();
  field.setSelectionRange(0, text.length);
}

/** @param {View} view It has the link already, as Safari shares only while the tap is fresh. */
export function shareResult({ share, daily }) {
  const link = new URL(share?.path ?? "/", state.link);
  const text = inTheme(`${daily?.share ?? share?.text}\n${link}`);
  return shareOr({ text }, () => copy(text));
}

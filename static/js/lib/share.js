// Sharing or copying a result or an invite.

import { byId } from "./dom.js";
import { gettext } from "./translation.js";

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether it reached the clipboard.
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * The old way, for plain HTTP and for a chat app's browser that refuses the new.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function copySelected(field) {
  field.focus();
  field.setSelectionRange(0, field.value.length);
  return document.execCommand("copy");
}

/**
 * @param {ShareData} data
 * @param {() => Promise<void>} otherwise For a browser that cannot share.
 */
export async function shareOr(data, otherwise) {
  try {
    await navigator.share(data);
  } catch (error) {
    // The player has cancelled, or has pressed again while the first is still open.
    const name = error instanceof DOMException ? error.name : "";
    if (name !== "AbortError" && name !== "InvalidStateError") await otherwise();
  }
}

/**
 * Wires the elements `NAME-share`, `NAME-copy` and `NAME-note` to the text in a field. Where the
 * browser can neither share nor copy, the text is selected for the player to copy.
 * @param {string} name
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {() => ShareData} shareData
 */
export function offerSharing(name, field, shareData) {
  const note = byId(`${name}-note`);
  const shareButton = byId(`${name}-share`);
  const copyButton = byId(`${name}-copy`);

  async function copy() {
    const isCopied = (await copyText(field.value)) || copySelected(field);
    note.textContent = isCopied
      ? gettext("Copied.")
      : gettext("It is selected above. Copy it from there.");
  }

  function share() {
    note.textContent = "";
    shareOr(shareData(), copy);
  }

  shareButton.hidden = typeof navigator.share !== "function";
  if (shareButton.matches(".primary[hidden]")) copyButton.classList.add("primary");
  shareButton.addEventListener("click", share);
  copyButton.addEventListener("click", copy);
}

/** @param {string} text A result to share. Its squares take the colours that the player saw. */
export function inTheme(text) {
  const contrast = document.documentElement.dataset.theme === "contrast";
  return contrast ? text.replaceAll("🟩", "🟦").replaceAll("🟨", "🟧") : text;
}

/** A big screen has no link to share. */
export function mountInvite() {
  const link = document.getElementById("invite-link");
  if (link instanceof HTMLInputElement) offerSharing("invite", link, () => ({ url: link.value }));
}

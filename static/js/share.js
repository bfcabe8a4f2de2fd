import { byId } from "./dom.js";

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
    try {
      await navigator.clipboard.writeText(field.value);
      note.textContent = "Copied.";
    } catch {
      field.focus();
      field.setSelectionRange(0, field.value.length);
      note.textContent = "It is selected above. Copy it from there.";
    }
  }

  async function share() {
    note.textContent = "";
    try {
      await navigator.share(shareData());
    } catch (error) {
      const cancelled = error instanceof DOMException && error.name === "AbortError";
      if (!cancelled) await copy();
    }
  }

  shareButton.hidden = typeof navigator.share !== "function";
  copyButton.classList.toggle("primary", shareButton.hidden);
  shareButton.addEventListener("click", share);
  copyButton.addEventListener("click", copy);
}

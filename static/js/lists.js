// The bundle for word lists: passing on a link, and a preview that follows what is typed.

import "./lib/base.js";
import { byId, make, setText } from "./lib/dom.js";
import { csrfToken } from "./lib/http.js";
import { mountInvite } from "./lib/share.js";
import { gettext } from "./lib/translation.js";

const PAUSE_MS = 250;
const TOO_LONG = gettext("That is too much text for one list. Take some out.");
const NO_PREVIEW = gettext(
  "The preview can’t be shown just now. Your words are checked when you save.",
);

/** @param {HTMLFormElement} form */
function followTyping(form) {
  const [text, preview] = [byId("text", HTMLTextAreaElement), byId("preview")];
  const language = /** @type {HTMLSelectElement} */ (form.elements.namedItem("language"));
  let asking = new AbortController();
  let timer = 0;

  async function refresh() {
    const { signal } = asking;
    const reply = await fetch(form.dataset.preview ?? "", {
      method: "POST",
      headers: { "X-CSRFToken": csrfToken() },
      body: new URLSearchParams({ text: text.value, language: language.value }),
      signal,
    }).catch(() => null);
    const html = reply?.ok && (await reply.text().catch(() => ""));
    if (signal.aborted) return;
    const isTooLong = reply?.status === 413;
    // The server might turn it away unread, and so could not hand it back.
    text.setCustomValidity(isTooLong ? TOO_LONG : "");
    const fresh = html
      ? new DOMParser().parseFromString(html, "text/html").body.children
      : [make("p", {}, isTooLong ? TOO_LONG : NO_PREVIEW)];
    preview.replaceChildren(...fresh);
    preview.scrollTop = 0;
    setText(byId("preview-status"), preview.querySelector("p")?.textContent ?? "");
  }

  /** @param {number} wait */
  function refreshAfter(wait) {
    asking.abort();
    asking = new AbortController();
    clearTimeout(timer);
    text.setCustomValidity("");
    timer = setTimeout(refresh, wait);
  }

  text.addEventListener("input", (event) => {
    const isPaste = event instanceof InputEvent && event.inputType.startsWith("insertFrom");
    refreshAfter(isPaste ? 0 : PAUSE_MS);
  });
  language.addEventListener("change", () => refreshAfter(0));
  // The box may have been filled before this ran, or by the browser on the way back.
  const catchUp = () => text.value && refreshAfter(0);
  addEventListener("pageshow", catchUp);
  catchUp();
}

const editor = document.getElementById("editor");
if (editor instanceof HTMLFormElement) followTyping(editor);
mountInvite();

// The form that founds or joins a club or a race.

import { showDeadlines } from "../lib/calendar.js";
import { request } from "../lib/http.js";

showDeadlines(document);

const form = document.getElementById("entrance");
/** @type {Promise<unknown> | undefined} */
let asking;
let hasPlayer = "account" in document.body.dataset;

// The guest is made first. If the form made it and its reply were lost, the nickname would be
// taken by a guest whose cookie never arrived.
form?.addEventListener("submit", (event) => {
  if (hasPlayer || !(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  event.stopPropagation();
  asking ??= request("/api/players", {})
    .catch(() => null) // The form's own answer will say what is wrong.
    .then(() => {
      hasPlayer = true;
      form.requestSubmit();
    });
});

// The pages that link a guest's devices: the one that shows a code, and the one that takes it.

import { byId } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { mountInvite } from "../lib/share.js";

const CHECK_MS = 3000;

/** A link's code is in its fragment. Sending it only asks whose it is. */
function sendCodeOfLink() {
  const code = location.hash.slice(1);
  if (!code) return;
  history.replaceState(null, "", location.pathname + location.search);
  byId("code", HTMLInputElement).value = code;
  byId("enter-code", HTMLFormElement).submit();
}

/** A spent code gives way to the list of devices, so its maker sees who has used it. */
async function leaveIfSpent() {
  if (document.hidden) return;
  const reply = await request("/api/me/devices").catch(() => null);
  if (reply && !reply.code_waits) location.replace(location.pathname + location.search);
}

if (document.getElementById("enter-code")) {
  sendCodeOfLink();
  addEventListener("hashchange", sendCodeOfLink);
} else if (document.getElementById("device-code")) {
  mountInvite();
  setInterval(leaveIfSpent, CHECK_MS);
  document.addEventListener("visibilitychange", leaveIfSpent);
}

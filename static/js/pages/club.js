// A club's page: sharing, and moving on to the next day.

import { followDate } from "../lib/daily-panels.js";
import { all, byId } from "../lib/dom.js";
import { mountInvite, offerSharing } from "../lib/share.js";

const text = byId("table-text", HTMLTextAreaElement);
offerSharing("table", text, () => ({ text: text.value }));
mountInvite();

let leaving = false;

function showToday() {
  if (!leaving) location.replace(location.pathname);
  leaving = true;
}

if (all("[data-today]").length) followDate(showToday);
// Back from a daily, the kept page would not have its result.
addEventListener(
  "pageshow",
  ({ persisted }) => persisted && location.replace(location.href.split("#")[0]),
);

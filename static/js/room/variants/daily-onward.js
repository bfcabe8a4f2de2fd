// Where a daily's result leads: to what is left to play, the next day, and a reminder.

import { countDown, keepDailiesCurrent, mountDailyPanels } from "../../lib/daily-panels.js";
import { all, byId } from "../../lib/dom.js";
import { fetchPage } from "../../lib/http.js";
import { mountReminder } from "../../lib/reminder.js";
import { guardTaps } from "../../lib/tap-guard.js";
import { onChange, screen } from "../state.js";

const onward = byId("onward");
let isMounted = false;

async function renew() {
  const fresh = (await fetchPage(onward.dataset.source ?? ""))?.body;
  if (!fresh) return; // The next check tries again.
  // A button that has not changed keeps the focus, and any tap that is on its way.
  const isSame = fresh.textContent?.trim() === onward.textContent?.trim();
  for (const old of all(isSame ? "[data-today]" : ":scope > *", onward)) old.remove();
  if (isSame) return onward.append(...all("[data-today]", fresh));
  onward.replaceChildren(...fresh.childNodes);
  mountDailyPanels(onward);
  guardTaps(byId("result"));
}

mountDailyPanels(onward);
keepDailiesCurrent(renew);
onChange(() => {
  if (isMounted || screen() !== "result") return;
  isMounted = true;
  countDown(byId("time-left"), () => all("[data-today]", onward)[0]);
  mountReminder();
});

// The reminder to play the dailies: an alert where this browser can get one, or a calendar event.

import { byId, setText } from "./dom.js";
import { showRefusal } from "./errors.js";
import { LOCALE } from "./format.js";
import { Refusal, request } from "./http.js";
import { OBSTACLES, isGuest, pushState, switchOn, watchSubscription } from "./push.js";
import { gettext } from "./translation.js";

const BY_CALENDAR = gettext(
  "We can’t send you alerts here, but your calendar can remind you. It won’t know if you’ve played.",
);

export function mountReminder() {
  const time = byId("reminder-at", HTMLInputElement);
  const save = byId("reminder-save", HTMLButtonElement);
  const [stop, calendar, error] = ["stop", "calendar", "error"].map((id) => byId(`reminder-${id}`));
  /** As the server has it. */
  let saved = { on: false, at: time.value };
  let isBusy = false;
  let hasFailed = false;

  function render() {
    const push = pushState();
    const canPush = push === "on" || push === "off";
    const isOn = saved.on && push === "on";
    const at = new Date(`2000-01-01T${saved.at}`).toLocaleTimeString(LOCALE, {
      timeStyle: "short",
    });
    const promise = isOn
      ? gettext("All set! We’ll nudge you at %(time)s, unless you have already played.", {
          time: at,
        })
      : gettext("We’ll send a nudge to this device, only on days when you haven’t played yet.");
    setText(byId("reminder-state"), canPush ? promise : BY_CALENDAR);
    setText(byId("reminder-obstacle"), canPush ? "" : OBSTACLES[push]);
    byId("reminder-code").hidden = push !== "install" || !isGuest;
    setText(byId("remind"), isOn ? gettext("Reminder on") : gettext("Remind me"));
    setText(save, isOn ? gettext("Change the time") : gettext("Switch on"));
    // Disabled too, or Enter in the field would still press it.
    save.hidden = save.disabled = byId("reminder-more").hidden = !canPush;
    if (!isOn && document.activeElement === stop) save.focus();
    stop.hidden = !isOn;
    calendar.hidden = canPush && (isOn || !hasFailed);
    calendar.classList.toggle("primary", !canPush);
  }

  /** @param {boolean} on */
  async function choose(on) {
    if (isBusy) return;
    isBusy = true;
    setText(error, "");
    try {
      const problem = on && pushState() !== "on" ? await switchOn() : "";
      hasFailed = problem !== "";
      if (!problem) saved = await request("/api/reminder", on ? { on, at: time.value } : { on });
      else if (pushState() === "off") setText(error, `${problem} ${BY_CALENDAR}`);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      showRefusal(error, refusal);
    } finally {
      isBusy = false;
    }
    render();
  }

  async function catchUp() {
    const before = saved;
    const told = await request("/api/reminder").catch(() => before);
    // The player may have chosen in the meantime.
    if (saved !== before) return;
    if (time.value === before.at) time.value = told.at;
    saved = told;
    render();
  }

  byId("reminder-form").addEventListener("submit", (event) => {
    if (event.submitter !== save) return;
    event.preventDefault();
    choose(true);
  });
  stop.addEventListener("click", () => choose(false));
  render();
  if (pushState() === "on") catchUp();
  watchSubscription(render);
}

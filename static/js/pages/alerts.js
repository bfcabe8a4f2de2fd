// The alerts page: this device's switch.

import { byId, setText } from "../lib/dom.js";
import { showRefusal } from "../lib/errors.js";
import { Refusal } from "../lib/http.js";
import { OBSTACLES, pushState, switchOff, switchOn, watchSubscription } from "../lib/push.js";
import { gettext } from "../lib/translation.js";

const button = byId("push-switch", HTMLButtonElement);
const STATES = {
  on: gettext("Alerts are on for this device."),
  off: gettext("Alerts are off for this device."),
  ...OBSTACLES,
};

function render(problem = "") {
  const state = pushState();
  setText(byId("push-state"), STATES[state]);
  setText(byId("push-error"), problem === STATES[state] ? "" : problem);
  setText(button, state === "on" ? gettext("Switch off") : gettext("Switch on"));
  button.classList.toggle("primary", state === "off");
  button.hidden = state !== "on" && state !== "off";
  document.getElementById("bring-games")?.toggleAttribute("hidden", state !== "install");
  button.ariaBusy = "false";
}

button.addEventListener("click", async () => {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    render((await (pushState() === "on" ? switchOff() : switchOn())) ?? "");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    render();
    showRefusal(byId("push-error"), error);
  }
});

render();
watchSubscription(render);

// The alerts page: this device's switch.

import { complain } from "../complaints.js";
import { byId, setText } from "../dom.js";
import { Refusal } from "../http.js";
import { OBSTACLES, pushState, switchOff, switchOn, watchSubscription } from "./push.js";

const button = byId("push-switch", HTMLButtonElement);
const STATES = {
  on: "Alerts are on for this device.",
  off: "Alerts are off for this device.",
  ...OBSTACLES,
};

function render(problem = "") {
  const state = pushState();
  setText(byId("push-state"), STATES[state]);
  setText(byId("push-error"), problem === STATES[state] ? "" : problem);
  setText(button, state === "on" ? "Switch off" : "Switch on");
  button.classList.toggle("primary", state === "off");
  button.hidden = state !== "on" && state !== "off";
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
    complain(byId("push-error"), error);
  }
});

render();
watchSubscription(render);

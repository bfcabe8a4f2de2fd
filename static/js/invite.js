// The bundle for a visitor who is invited to a classic duel. It is their first sight of the game,
// so it leaves out the variants, which are a quarter of room.js.

import { runScripts } from "./lib/base.js";

runScripts({
  main: () => import("./room/main.js"),
  alerts: () => import("./room/variants/alerts.js"),
});

// The review of a practice game keeps its player's seek alive too.

import { make } from "../dom.js";
import { mountBar } from "./bar.js";

mountBar((message) => {
  document.querySelector("main")?.prepend(make("p", { class: "flash", role: "alert" }, message));
});

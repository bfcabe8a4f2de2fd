// The review of a practice game keeps its player's seek alive too.

import { make } from "../lib/dom.js";
import { mountSeekBar } from "../lib/seek-bar.js";

mountSeekBar((message) => {
  document.querySelector("main")?.prepend(make("p", { class: "flash", role: "alert" }, message));
});

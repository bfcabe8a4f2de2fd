// A review shows the word, however the player came to it.

import { all } from "./dom.js";
import { noteShown } from "./shown.js";

for (const heading of all("[data-shows-word]")) noteShown(heading.dataset.showsWord ?? "");

// A review shows the word, however the player came to it.

import { all } from "../lib/dom.js";
import { noteShown } from "../lib/revealed-words.js";

for (const heading of all("[data-shows-word]")) noteShown(heading.dataset.showsWord ?? "");

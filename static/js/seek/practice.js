// A game against the computer that keeps its player's seek alive.

import { update } from "../room/state.js";
import { mountBar } from "./bar.js";

mountBar((message) => update({ message }));

// A game against the computer that keeps its player's seek alive.

import { mountSeekBar } from "../../lib/seek-bar.js";
import { update } from "../state.js";

mountSeekBar((message) => update({ message }));

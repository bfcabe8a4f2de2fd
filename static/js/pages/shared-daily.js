// A daily's shared result. What it offers depends on the visitor's date, and on what they played.

import { keepPageCurrent, mountDailyPanels } from "../lib/daily-panels.js";

mountDailyPanels(document);
keepPageCurrent();

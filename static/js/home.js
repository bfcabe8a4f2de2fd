// The home page.

import { followDailies } from "./home/dailies.js";
import { mountLessonOffer } from "./home/lesson-offer.js";
import { mountOptions } from "./home/options.js";
import { mountPanels } from "./panels.js";

mountPanels(document);
mountOptions();
mountLessonOffer();
followDailies();

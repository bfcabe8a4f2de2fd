// The home page.

import { registerWorker } from "./app/device.js";
import { watchSubscription } from "./app/push.js";
import { followDailies } from "./home/dailies.js";
import { mountInbox } from "./home/inbox.js";
import { mountLessonOffer } from "./home/lesson-offer.js";
import { mountOptions } from "./home/options.js";
import { mountPanels } from "./panels.js";

mountPanels(document);
mountOptions();
mountLessonOffer();
followDailies();
mountInbox();
registerWorker().then(() => watchSubscription());

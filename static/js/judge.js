// A report's page in the admin.

import { catchUp } from "./catch-up.js";

catchUp("skill");

// The bundle for every page but a game's.

import { runScripts } from "./base.js";

runScripts({
  alerts: () => import("./app/page.js"),
  club: () => import("./groups/club.js"),
  daily: () => import("./daily.js"),
  entrance: () => import("./groups/entrance.js"),
  home: () => import("./home.js"),
  practice: () => import("./practice-sync.js"),
  profile: () => import("./profile.js"),
  race: () => import("./race/page.js"),
  review: () => import("./review.js"),
  seek: () => import("./seek/page.js"),
  "seek-bar": () => import("./seek/review.js"),
});

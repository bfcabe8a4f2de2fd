// The bundle for every page but a game's.

import { runScripts } from "./lib/base.js";

runScripts({
  alerts: () => import("./pages/alerts.js"),
  club: () => import("./pages/club.js"),
  daily: () => import("./pages/daily.js"),
  devices: () => import("./pages/devices.js"),
  entrance: () => import("./pages/entrance.js"),
  home: () => import("./pages/home.js"),
  practice: () => import("./lib/practice-sync.js"),
  profile: () => import("./pages/profile.js"),
  quiz: () => import("./pages/quiz.js"),
  race: () => import("./pages/race.js"),
  review: () => import("./pages/review.js"),
  seek: () => import("./pages/seek.js"),
  "seek-bar": () => import("./pages/review-seek-bar.js"),
  "shared-daily": () => import("./pages/shared-daily.js"),
});

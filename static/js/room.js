// The bundle for a game's page. templates/room/head.html says which of these a game runs.
// A page loads only one bundle of modules, so that each module's state exists once.

import { runScripts } from "./lib/base.js";

runScripts({
  main: () => import("./room/main.js"),
  alerts: () => import("./room/variants/alerts.js"),
  challenge: () => import("./room/variants/challenge.js"),
  clocks: () => import("./room/variants/clocks.js"),
  computer: () => import("./room/variants/computer.js"),
  daily: () => import("./room/variants/daily.js"),
  "daily-onward": () => import("./room/variants/daily-onward.js"),
  "equal-turns": () => import("./room/variants/equal-turns.js"),
  "free-text": () => import("./room/variants/free-text.js"),
  hints: () => import("./room/variants/hints.js"),
  lesson: () => import("./room/variants/lesson.js"),
  "new-opponent": () => import("./room/variants/new-opponent.js"),
  options: () => import("./room/variants/options.js"),
  practice: () => import("./lib/practice-sync.js"),
  "quick-match": () => import("./room/variants/quick-match.js"),
  quiz: () => import("./room/variants/quiz.js"),
  race: () => import("./room/variants/race.js"),
  rated: () => import("./room/variants/rated.js"),
  record: () => import("./room/variants/record.js"),
  rematch: () => import("./room/variants/rematch.js"),
  requeue: () => import("./room/variants/requeue.js"),
  "second-try": () => import("./room/variants/second-try.js"),
  "seek-bar": () => import("./room/variants/seek-bar.js"),
  slow: () => import("./room/variants/slow.js"),
  "turn-reminder": () => import("./room/variants/turn-reminder.js"),
});

// The bundle for a game's page. templates/room/head.html says which of these a game runs.

import { runScripts } from "./base.js";

runScripts({
  main: () => import("./room/main.js"),
  alerts: () => import("./room/messages/alerts.js"),
  challenge: () => import("./room/variants/challenge.js"),
  clocks: () => import("./room/variants/clocks.js"),
  daily: () => import("./room/variants/daily.js"),
  "equal-turns": () => import("./room/variants/equal-turns.js"),
  "free-text": () => import("./room/chat/free-text.js"),
  hints: () => import("./room/messages/hints.js"),
  lesson: () => import("./room/lesson/guide.js"),
  "new-opponent": () => import("./seek/rematch.js"),
  practice: () => import("./practice-sync.js"),
  "quick-match": () => import("./room/variants/quick-match.js"),
  race: () => import("./room/variants/race.js"),
  rated: () => import("./room/variants/rated.js"),
  rematch: () => import("./room/variants/rematch.js"),
  requeue: () => import("./seek/called-off.js"),
  "second-try": () => import("./room/variants/second-try.js"),
  "seek-bar": () => import("./seek/practice.js"),
  slow: () => import("./room/variants/slow.js"),
  "turn-reminder": () => import("./room/chat/turn.js"),
});

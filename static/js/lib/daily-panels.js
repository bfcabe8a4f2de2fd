// What a daily's card, page and result share: local times, Hard mode, and keeping up to date.

import { deviceOffset, endOf, offsetAtLoad, reportZone, showDeadlines } from "./calendar.js";
import { askServer, serverNow, setServerTime } from "./clock.js";
import { all, setText } from "./dom.js";
import { LOCALE } from "./format.js";
import { Refusal, request } from "./http.js";
import { onReturn } from "./navigation.js";
import { changeSettings, settings } from "./settings.js";
import { onSavedElsewhere } from "./storage.js";

const TICK_MS = 1000;
const REST_MS = 60_000;

/** @param {ParentNode} root Newly sent by the server. */
export function mountDailyPanels(root) {
  showDeadlines(root);
  for (const box of /** @type {HTMLInputElement[]} */ (all("[name=hard][data-setting]", root))) {
    const name = /** @type {"hardMode" | "hardPractice"} */ (box.dataset.setting);
    const show = () => (box.checked = settings()[name]);
    show();
    onSavedElsewhere(show);
    box.addEventListener("change", () => {
      // Both are saved, because practice follows the daily's choice until it has one of its own.
      const { hardMode, hardPractice } = settings();
      changeSettings({ hardMode, hardPractice, [name]: box.checked });
    });
  }
}

/**
 * @param {HTMLElement} remaining Shows the time until the next daily.
 * @param {() => HTMLElement} panel Says which day it is now.
 * @param {HTMLElement} [localTime] Shows the hour at which that day ends.
 */
export function countDown(remaining, panel, localTime) {
  function tick() {
    const { today = "", endsAt } = panel().dataset;
    const end = endOf(today, endsAt);
    const left = Math.ceil(Math.max(0, end - serverNow()) / 1000);
    const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
    setText(remaining, parts.map((part) => String(part).padStart(2, "0")).join(":"));
    if (localTime)
      setText(localTime, new Date(end).toLocaleTimeString(LOCALE, { timeStyle: "short" }));
  }

  setInterval(tick, TICK_MS);
  tick();
}

function aDeadlineHasPassed() {
  const deadlines = all("[data-deadline]").map((time) => time.getAttribute("datetime") ?? "");
  return deadlines.some((deadline) => Date.parse(deadline) < serverNow());
}

/**
 * Calls `turn` once the server has confirmed that the page is out of date, so never while offline.
 * @param {() => void} turn
 */
export function followDate(turn) {
  setServerTime(all("[data-today]")[0].dataset.now ?? "");
  // The time zone in which the server last agreed with the page.
  let agreedZone = offsetAtLoad;
  let restUntil = 0;

  async function check() {
    if (document.hidden || performance.now() < restUntil) return;
    const panels = all("[data-today]").map(({ dataset }) => dataset);
    const zone = deviceOffset();
    const dayIsOver = panels.some(({ today = "", endsAt }) => endOf(today, endsAt) <= serverNow());
    if (!dayIsOver && zone === agreedZone && !aDeadlineHasPassed()) return;
    reportZone();
    const dates = await askServer();
    if (!dates) return;
    const turned = panels.some(({ series = "", today }) => dates[series] !== today);
    if (turned || aDeadlineHasPassed()) return turn();
    agreedZone = zone;
    // With cookies blocked the server never learns the zone, and its midnight may be hours away.
    if (dayIsOver) restUntil = performance.now() + REST_MS;
  }

  setInterval(check, TICK_MS);
  document.addEventListener("visibilitychange", check);
  check();
}

/** @param {() => void} renew Called if a daily has been begun or ended in another tab or device. */
function followPlay(renew) {
  async function check() {
    try {
      const { language } = all("[data-progress]")[0].dataset;
      const progress = await request(`/dailies/progress?language=${language}`);
      const panels = all("[data-progress]").map(({ dataset }) => dataset);
      if (panels.some((panel) => panel.progress !== progress[panel.series ?? ""])) renew();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  onReturn(check);
  addEventListener("online", check);
}

/** @param {() => void} renew Called when the page's dailies are out of date. */
export function keepDailiesCurrent(renew) {
  followDate(renew);
  followPlay(renew);
}

/** @param {string} [path] Where to go when the page is out of date, in place of reloading it. */
export function keepPageCurrent(path) {
  let leaving = false;
  keepDailiesCurrent(() => {
    if (leaving) return; // Asking again would abandon a slow load.
    leaving = true;
    if (path) location.replace(path);
    else location.reload();
  });
}

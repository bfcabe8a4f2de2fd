// "Why?": the server's reason for a settled letter, shown under the guesses that prove it.

import { byId, closest, fill, make } from "../lib/dom.js";
import { Refusal, request } from "../lib/http.js";
import { DOUBLE_TAP_MS, guardTaps } from "../lib/tap-guard.js";
import { gettext } from "../lib/translation.js";
import { announce } from "./announcer.js";
import { helpLevel, isSettled, settledLetters } from "./marks.js";
import { isSharedDevice, onChange, screen, sides, state, update } from "./state.js";
import { withLanguage } from "./word-set.js";

const SLOW_MS = 1500;

const tool = byId("why");
const panel = byId("reason");

/** The question that is waiting for its reply. Any other reply has been overtaken. */
let pending = /** @type {{letter: string} | null} */ (null);
/** The board that the reason is about. */
let askedOf = "";

export function explains() {
  return helpLevel() === "full" && state.rules === "counts";
}

/** @param {string} letter Asking again about the letter that is showing closes its reason. */
export async function askWhy(letter) {
  const { mine } = sides();
  if (!mine || pending?.letter === letter) return;
  // The keys type again, but not for the second tap of a double tap.
  if (state.tool) guardTaps(byId("dock"), DOUBLE_TAP_MS);
  if (!isSettled(mine, letter)) {
    const message = gettext("The clues do not settle %(letter)s yet.", {
      letter: letter.toUpperCase(),
    });
    return update({ tool: null, message });
  }
  if (state.why?.letter === letter && !state.tool) return close();
  const question = (pending = { letter });
  update({ tool: null, message: "" });
  const slow = setTimeout(
    () => pending === question && update({ message: gettext("Asking…") }),
    SLOW_MS,
  );
  try {
    const seat = isSharedDevice() ? `?seat=${mine.seat}` : "";
    const reason = await request(`/api/games/${state.code}/why/${letter}${seat}`);
    if (pending !== question) return;
    // The rows may scroll, and the next tap would cross out whatever came under the finger.
    guardTaps(byId("stage"), DOUBLE_TAP_MS);
    update({ why: { ...reason, letter }, message: "" });
    announce(reason.text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (pending === question) update({ why: null, message: error.message });
  } finally {
    clearTimeout(slow);
    if (pending === question) pending = null;
  }
}

function close() {
  pending = null;
  if (!state.why) return;
  guardTaps(byId("stage"), DOUBLE_TAP_MS);
  update({ why: null });
}

/** While the tool is on, the next letter is asked about: a key can then be, as well as a tile. */
export function toggleWhyTool() {
  const { mine } = sides();
  if (!mine || !explains() || screen() !== "play") return;
  if (state.tool === "why") update({ tool: null, message: "" });
  else if (settledLetters(mine).length === 0) {
    update({ message: gettext("Once a letter is proven or ruled out, you can ask why.") });
  } else {
    update({ tool: "why", message: "" });
    announce(gettext("Choose or type a letter that is proven or ruled out."));
  }
}

function render() {
  const { mine } = sides();
  const board = [screen(), mine?.seat, mine?.guesses.length, explains()].join();
  if (board !== askedOf) {
    askedOf = board;
    pending = state.why = null;
    if (state.tool === "why") state.tool = null;
  }
  tool.hidden = !explains();
  tool.ariaPressed = String(state.tool === "why");
  if (!state.why && panel.contains(document.activeElement)) {
    (screen() === "play" ? tool : byId("history")).focus();
  }
  panel.hidden = !state.why;
  fill(byId("reason-text"), state.why?.text ?? "", () => {
    panel.scrollTop = 0;
    return state.why?.paragraphs.map((text) => make("p", {}, ...withLanguage(text))) ?? [];
  });
}

/** Mount it first: it drops a reason that is out of date before anything else draws it. */
export function mountWhy() {
  tool.addEventListener("click", toggleWhyTool);
  byId("reason-close").addEventListener("click", close);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !closest(event, "dialog, #chat")) close();
  });
  onChange(render);
}

// A result as text to share. It has the clues, but no word and nothing that leads to the room.

import { byId } from "../lib/dom.js";
import { copyText, inTheme, shareOr } from "../lib/share.js";
import { isToday } from "./day.js";
import { state, update } from "./state.js";
import { againstPar, guessesMade } from "./wording.js";

/** @import { View } from "./types" */

const KEYCAP = "\ufe0f\u20e3";
const COUNTS_PER_LINE = 8;
// A game with no guess limit could fill a screen with rows.
const MOST_LINES = 8;
/** @type {Record<string, string>} */
const SQUARES = { g: "🟩", y: "🟨", "-": "⬜" };

/** @param {View} view */
function outcome({ result, you, puzzle, par, traits }) {
  const made = guessesMade(you);
  if (result?.reason === "draw") return `Drew in ${made} each`;
  const onTime = result?.forfeit === "time";
  if (result?.winner !== "you") {
    const gaveUp = result?.forfeit === "left";
    return `${gaveUp ? "Gave up" : puzzle ? "Not solved" : onTime ? "Lost on time" : "Lost"} after ${made}`;
  }
  const won = traits.shared_device ? `${you.name} won` : "Won";
  if (!result.score) return `${won} ${onTime ? "on time" : "by forfeit"}`;
  if (!puzzle) return `${won} in ${made}`;
  return `Solved in ${made}${par ? `, ${againstPar(result.score, par)}` : ""}`;
}

/** @param {View} view Drawn as a daily's are. */
function clueLines({ you, result }) {
  const clues = you.guesses.map(({ clue }) => clue);
  if (typeof clues[0] === "string") {
    return clues.map((clue) => [...`${clue}`].map((colour) => SQUARES[colour]).join(""));
  }
  const found = result?.winner ? "🏆" : "🤝";
  const marks = clues.map((clue, before) => (before + 1 === result?.score ? found : clue + KEYCAP));
  const lines = [];
  while (marks.length) lines.push(marks.splice(0, COUNTS_PER_LINE).join(""));
  return lines;
}

/** @param {View} view */
function textOf(view) {
  const { daily } = view;
  const { origin } = new URL(state.link);
  if (daily) {
    // The daily's own address moves on at midnight, so only today's result leads there.
    const path = isToday(daily) ? daily.page : `${daily.page}/${daily.date}`;
    return `${daily.share}\n${origin}${path}`;
  }
  const lines = clueLines(view);
  const remarks = [view.hard && "hard mode", view.assisted && "assisted"];
  return [
    `The Word Game: ${view.title}`,
    [outcome(view), ...remarks.filter(Boolean)].join(", "),
    ...(lines.length > MOST_LINES ? ["…", ...lines.slice(1 - MOST_LINES)] : lines),
    origin,
  ].join("\n");
}

/** @param {string} text */
async function copy(text) {
  const isLocal = document.querySelector("[data-reach=computer]") !== null;
  const advice = isLocal ? "Its link works only on this computer." : "Paste it anywhere.";
  if (await copyText(text)) return update({ message: `Copied. ${advice}` });
  const field = byId("copy-text", HTMLTextAreaElement);
  field.value = text;
  field.rows = text.split("\n").length + 1;
  const dialog = byId("copy-result", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
  field.focus();
  field.setSelectionRange(0, text.length);
}

/** @param {View} view */
export function shareResult(view) {
  const text = inTheme(textOf(view));
  return shareOr({ text }, () => copy(text));
}

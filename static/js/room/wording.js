// What the room says about the state of the game.

import { plural } from "../lib/format.js";
import { coloursInWords } from "./marks.js";
import { hasSolved, isRemote, isSharedDevice, screen, sides, state } from "./state.js";
import { variantsSay } from "./variants.js";
import { LENGTH, LENGTH_IN_WORDS } from "./word-set.js";

/** @import { Guess, Notice, Result, Side, Status, View } from "./types" */

/** @type {Record<string, string>} */
const CHEERS = { brilliant: "Brilliant!", great: "Well played!", narrow: "Phew!" };

/** @param {Side | null} side */
export function guessesMade(side) {
  return plural(side?.guesses.length ?? 0, "guess", "guesses");
}

/** @param {string | null} secret One that is revealed has its proper spelling. */
export function inCapitals(secret) {
  return secret && (state.view?.spellings[secret] ?? secret).toUpperCase();
}

/** @param {Guess} guess */
function clueInWords({ word, clue }) {
  if (typeof clue === "string") return `${word.toUpperCase()}: ${coloursInWords(word, clue)}.`;
  const meaning =
    clue === LENGTH ? `${clue}, right letters, wrong order` : `${plural(clue, "letter")} in common`;
  return `${word.toUpperCase()}: ${meaning}.`;
}

/** @param {Guess} guess Short enough for the status bar. */
function clueInBrief(guess) {
  const { word, clue } = guess;
  if (typeof clue === "number") return clueInWords(guess);
  const [placed, elsewhere] = ["g", "y"].map((colour) => clue.split(colour).length - 1);
  return `${word.toUpperCase()}: ${placed} in place, ${elsewhere} elsewhere.`;
}

/** @returns {Status} */
export function status() {
  return Object.assign(usualStatus(), ...variantsSay("status").reverse());
}

/** @returns {Status} */
function usualStatus() {
  const { view } = state;
  if (!view) {
    const step = screen() === "sign-in" ? "Sign in" : "Type a word and press Enter";
    const detail = state.unsent ? "Not sent yet. Trying again…" : `${step} to join.`;
    return { headline: "You are invited", detail, tone: "" };
  }
  switch (screen()) {
    case "choose":
      return { headline: view.title, detail: "First, a secret word.", tone: "" };
    case "wait":
      return { headline: "Waiting to start", detail: ownWord(view.you), tone: "" };
    case "result":
      return ending(view);
    default:
      return turn(view);
  }
}

/** @param {Side} side */
function ownWord({ secret }) {
  return secret ? `Your word is ${secret.toUpperCase()}.` : "You have no word yet.";
}

/**
 * @param {View} view
 * @returns {Status}
 */
function turn(view) {
  const { mine, theirs } = sides();
  const latest = mine?.guesses.at(-1);
  let detail = latest ? clueInBrief(latest) : `Guess any ${LENGTH_IN_WORDS}-letter word.`;
  if (state.reading) return { headline: `${mine?.name}, your clue`, detail, tone: "rival" };
  if (view.traits.guided) {
    return { headline: view.title, detail: latest ? detail : "Find the hidden word.", tone: "you" };
  }
  if (view.your_turn) return { headline: yourTurn(view), detail, tone: "you" };
  if (!latest) detail = "You can type ahead while you wait.";
  if (isRemote() && !view.days && !theirs?.present && latest?.clue !== LENGTH)
    detail = `${theirs?.name} is away.`;
  return { headline: "Their turn", detail, tone: "rival" };
}

/** @param {View} view */
function yourTurn({ you, puzzle, guess_limit, daily, hard, assisted, branch }) {
  let turn = isSharedDevice() ? `${you.name}, your turn` : "Your turn";
  if (puzzle) turn = `Guess ${you.guesses.length + 1}${guess_limit ? ` of ${guess_limit}` : ""}`;
  if (branch) return `${turn} · Second try`;
  const day = daily && `${puzzle ? "" : "Daily "}No. ${daily.number}`;
  const parts = [turn, day, hard && "Hard", assisted && "With hints"];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {number} score
 * @param {number} par
 */
export function againstPar(score, par) {
  return score === par
    ? "on par"
    : `${Math.abs(score - par)} ${score < par ? "under" : "over"} par`;
}

/**
 * @param {View} view
 * @returns {Status}
 */
function ending(view) {
  const { result, you, opponent } = view;
  if (!result || result.reason === "cancelled") {
    return { headline: "Game cancelled", detail: "Nobody wins, and nobody loses.", tone: "" };
  }
  if (result.reason === "expired") {
    return { headline: "Game expired", detail: "A day went by, so nobody wins.", tone: "" };
  }
  if (result.reason === "draw") {
    const detail = `You each found the word in ${guessesMade(you)}.`;
    return { headline: "It’s a draw!", detail, tone: "you" };
  }
  const won = result.winner === "you";
  if (!result.winner) {
    const headline = result.reason === "out_of_guesses" ? "Out of guesses" : "You gave up";
    const word = inCapitals(result.opponent_secret);
    const comfort = result.forfeit ? "" : view.verdict ? "So close! " : "Tough one. ";
    const detail = `${comfort}The word was ${word}.`;
    return { headline, detail, tone: "rival" };
  }
  const winner = won ? you : opponent;
  const guesses = guessesMade(winner);
  if (view.branch) {
    return {
      headline: `Found it in ${guesses}!`,
      detail: "You got there in the end.",
      tone: "won",
    };
  }
  // With equal turns, the winner of a forfeit may have found the word first.
  const scored = result.forfeit && (result.score || result.opponent_score);
  const how = scored ? ` in ${guesses}` : result.forfeit === "time" ? " on time" : "";
  return {
    headline: won ? victory(view, how) : `${winner?.name} wins${how}`,
    detail: result.forfeit ? forfeit(result, opponent) : won ? praise(view) : consolation(view),
    tone: won ? "won" : "rival",
  };
}

/**
 * @param {View} view
 * @param {string} how
 */
function victory({ you, puzzle, par }, how) {
  if (puzzle && par) return cheer("You found it!");
  return cheer(`${isSharedDevice() ? `${you.name} wins` : "You win"}${how}!`);
}

/** @param {string} headline Of a win. */
export function cheer(headline) {
  const first = CHEERS[state.view?.verdict?.grade ?? ""];
  return first ? `${first} ${headline}` : headline;
}

/** @param {View} view Why the win has its grade. */
function praise({ you, verdict, par, assisted }) {
  const guesses = guessesMade(you);
  switch (verdict?.why) {
    case "under_par":
      return `Found in ${guesses}, ${againstPar(you.guesses.length, par ?? 0)}.`;
    case "few_guesses":
      return `Found the word in just ${guesses}.`;
    case "top_level":
      return `You beat the top level in ${guesses}.`;
    case "just_ahead":
      return `Found in ${guesses}, and they were close.`;
    case "last_guess":
      return "Found with your very last guess.";
    default:
      return `Found the word in ${guesses}${assisted ? ", with hints" : ""}.`;
  }
}

/** @param {View} view */
function consolation({ verdict, opponent }) {
  return `${verdict ? "So close!" : "Good try."} They found yours in ${guessesMade(opponent)}.`;
}

/**
 * @param {Result} result
 * @param {Side | null} opponent
 */
function forfeit(result, opponent) {
  const won = result.winner === "you";
  const loser = won ? opponent?.name : "You";
  if (result.forfeit === "suspended") return `${loser} ${won ? "was" : "were"} suspended.`;
  if (result.forfeit === "time") return `${won ? `${loser}’s` : "Your"} clock ran out.`;
  return result.forfeit === "left" ? `${loser} left the game.` : `${loser} did not move in time.`;
}

/** @returns {Notice | null} For the one turn after the guess that brought the opponent close. */
export function closeWarning() {
  const { view, reading } = state;
  if (view?.opponent_close !== "just_now" || !view.your_turn || reading) return null;
  const text = `Careful! ${view.opponent?.name} is close to your word.`;
  return { text, buttons: [], tone: "close", ...variantsSay("closeWarning")[0] };
}

/**
 * What a screen reader should hear about the step from one view to the next.
 * @param {View | null} before
 * @param {View} after
 */
export function news(before, after) {
  const { mine, theirs } = sides();
  /** @type {(side: Side | null) => Guess[]} */
  const newGuesses = (side) => {
    const known = [before?.you, before?.opponent].find((old) => old?.seat === side?.seat);
    return side?.guesses.slice(known?.guesses.length ?? 0) ?? [];
  };
  /** @type {(side: Side | null) => string[]} A winning guess needs no clue. */
  const describe = (side) => {
    const found = side && hasSolved(after, side) && side.guesses.at(-1);
    return newGuesses(side).map((guess) =>
      guess === found ? `${inCapitals(guess.word)}.` : clueInWords(guess),
    );
  };

  const lines = [
    ...describe(mine),
    ...describe(theirs).map((guess) => `${theirs?.name} guessed ${guess}`),
  ];
  const changed = lines.length > 0 || before?.status !== after.status;
  // A guided game announces its own next step.
  const isGuiding = after.traits.guided && !after.result;
  if (changed && !state.covered && !isGuiding && (!state.reading || after.last_guess)) {
    const { headline, detail } = status();
    lines.push(headline.endsWith("!") ? headline : `${headline}.`);
    if (screen() === "result" || after.last_guess) lines.push(detail);
    if (screen() === "result") lines.push(...variantsSay("afterword"));
    const warning = closeWarning();
    if (warning) lines.push(warning.text);
  }
  if (state.reading) lines.push(`Pass the device to ${theirs?.name}.`);
  return lines.join(" ");
}

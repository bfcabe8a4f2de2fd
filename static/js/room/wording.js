// What the room says about the state of the game, on the screen and to a screen reader.

import { gettext, ngettext, pgettext } from "../lib/translation.js";
import { coloursInWords } from "./marks.js";
import { ending, inCapitals } from "./result-wording.js";
import { hasSolved, isRemote, isSharedDevice, screen, sides, state } from "./state.js";
import { variantsSay } from "./variants.js";
import { LENGTH, LENGTH_IN_WORDS } from "./word-set.js";

/** @import { Guess, Notice, Side, Status, View } from "./types" */

/** @param {Side | null} side */
export function guessesMade(side) {
  return ngettext("%(count)s guess", "%(count)s guesses", side?.guesses.length ?? 0);
}

/** @param {number} count */
export function inCommon(count) {
  return ngettext("%(count)s letter in common", "%(count)s letters in common", count);
}

/** @param {Guess} guess */
function clueInWords({ word, clue }) {
  if (typeof clue === "string") return coloursInWords(word, clue);
  if (clue !== LENGTH) return inCommon(clue);
  // Translators: the clue when every letter of a guess is in the secret word. Room is tight.
  return gettext("%(count)s, right letters, wrong order", { count: clue });
}

/** @param {Guess} guess Short enough for the status bar. */
function clueInBrief(guess) {
  const { clue } = guess;
  if (typeof clue === "number") return clueInWords(guess);
  const [right, elsewhere] = ["g", "y"].map((colour) => clue.split(colour).length - 1);
  // Translators: numbers of letters. Room is tight.
  return gettext("%(right)s in place, %(elsewhere)s elsewhere", { right, elsewhere });
}

/**
 * @param {string} word
 * @param {string} clue
 */
function withClue(word, clue) {
  // Translators: as in "CRANE: 2 letters in common."
  return gettext("%(word)s: %(clue)s.", { word: word.toUpperCase(), clue });
}

/** @returns {Status} */
export function status() {
  return Object.assign(usualStatus(), ...variantsSay("status").reverse());
}

/** @returns {Status} */
function usualStatus() {
  const { view } = state;
  if (!view) {
    const step =
      screen() === "sign-in"
        ? gettext("Sign in to join.")
        : gettext("Type a word and press Enter to join.");
    const detail = state.unsent ? gettext("Not sent yet. Trying again…") : step;
    return { headline: gettext("You are invited"), detail, tone: "" };
  }
  switch (screen()) {
    case "choose":
      return { headline: view.title, detail: gettext("First, a secret word."), tone: "" };
    case "wait":
      return { headline: gettext("Waiting to start"), detail: ownWord(view.you), tone: "" };
    case "result":
      return ending(view);
    default:
      return turn(view);
  }
}

/** @param {Side} side */
function ownWord({ secret }) {
  return secret
    ? gettext("Your word is %(word)s.", { word: secret.toUpperCase() })
    : gettext("You have no word yet.");
}

/**
 * @param {View} view
 * @returns {Status}
 */
function turn(view) {
  const { mine, theirs } = sides();
  const latest = mine?.guesses.at(-1);
  let detail = latest
    ? withClue(latest.word, clueInBrief(latest))
    : ngettext("Guess any %(length)s-letter word.", "Guess any %(length)s-letter word.", LENGTH, {
        length: LENGTH_IN_WORDS,
      });
  if (state.reading) {
    const headline = gettext("%(name)s, your clue", { name: mine?.name });
    return { headline, detail, tone: "rival" };
  }
  if (view.traits.guided) {
    return {
      headline: view.title,
      detail: latest ? detail : gettext("Find the hidden word."),
      tone: "you",
    };
  }
  if (view.your_turn) return { headline: yourTurn(view), detail, tone: "you" };
  if (!latest) detail = gettext("You can type ahead while you wait.");
  if (isRemote() && !view.days && !theirs?.present && latest?.clue !== LENGTH)
    detail = gettext("%(name)s is away.", { name: theirs?.name });
  return { headline: gettext("Their turn"), detail, tone: "rival" };
}

/** @param {View} view */
function yourTurn({ you, puzzle, guess_limit, daily, hard, assisted, branch }) {
  let turn = isSharedDevice()
    ? gettext("%(name)s, your turn", { name: you.name })
    : gettext("Your turn");
  if (puzzle) {
    const values = { number: you.guesses.length + 1, limit: guess_limit };
    turn = guess_limit
      ? pgettext("noun", "Guess %(number)s of %(limit)s", values)
      : pgettext("noun", "Guess %(number)s", values);
  }
  if (branch) return [turn, gettext("Second try")].join(" · ");
  const number = daily?.number;
  const day =
    daily &&
    (puzzle ? gettext("No. %(number)s", { number }) : gettext("Daily No. %(number)s", { number }));
  const parts = [
    turn,
    day,
    hard && pgettext("hard mode", "Hard"),
    assisted && gettext("With hints"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @returns {Notice | null} For the one turn after the guess that brought the opponent close. */
export function closeWarning() {
  const { view, reading } = state;
  if (view?.opponent_close !== "just_now" || !view.your_turn || reading) return null;
  const text = gettext("Careful! %(name)s is close to your word.", { name: view.opponent?.name });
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
      guess === found ? `${inCapitals(guess.word)}.` : withClue(guess.word, clueInWords(guess)),
    );
  };

  const lines = [
    ...describe(mine),
    ...describe(theirs).map((guess) =>
      // Translators: the guess is a word, perhaps its clue, and a full stop: "CRANE: 2 letters in common."
      gettext("%(name)s guessed %(guess)s", { name: theirs?.name, guess }),
    ),
  ];
  const changed = lines.length > 0 || before?.status !== after.status;
  // A guided game announces its own next step.
  const isGuiding = after.traits.guided && !after.result;
  if (changed && !state.covered && !isGuiding && (!state.reading || after.last_guess)) {
    const { headline, detail } = status();
    lines.push(/[!?.]$/.test(headline) ? headline : `${headline}.`);
    if (screen() === "result" || after.last_guess) lines.push(detail);
    if (screen() === "result") lines.push(...variantsSay("afterword"));
    const warning = closeWarning();
    if (warning) lines.push(warning.text);
  }
  if (state.reading) lines.push(gettext("Pass the device to %(name)s.", { name: theirs?.name }));
  return lines.join(" ");
}

// What the room says about the state of the game.

import { gettext, ngettext, pgettext } from "../lib/translation.js";
import { coloursInWords } from "./marks.js";
import { hasSolved, isRemote, isSharedDevice, screen, sides, state } from "./state.js";
import { variantsSay } from "./variants.js";
import { LENGTH, LENGTH_IN_WORDS } from "./word-set.js";

/** @import { Guess, Notice, Result, Side, Status, View } from "./types" */

/** @type {Record<string, string>} */
const CHEERS = {
  brilliant: gettext("Brilliant!"),
  great: gettext("Well played!"),
  narrow: gettext("Phew!"),
};

/** @param {Side | null} side */
export function guessesMade(side) {
  return ngettext("%(count)s guess", "%(count)s guesses", side?.guesses.length ?? 0);
}

/** @param {number} count */
export function inCommon(count) {
  return ngettext("%(count)s letter in common", "%(count)s letters in common", count);
}

/** @param {string | null} secret One that is revealed has its proper spelling. */
export function inCapitals(secret) {
  return secret && (state.view?.spellings[secret] ?? secret).toUpperCase();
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

/**
 * @param {View} view
 * @returns {Status}
 */
function ending(view) {
  const { result, you, opponent } = view;
  if (!result || result.reason === "cancelled") {
    return {
      headline: gettext("Game cancelled"),
      detail: gettext("Nobody wins, and nobody loses."),
      tone: "",
    };
  }
  if (result.reason === "expired") {
    return {
      headline: gettext("Game expired"),
      detail: gettext("A day went by, so nobody wins."),
      tone: "",
    };
  }
  if (result.reason === "draw") {
    const detail = ngettext(
      "You each found the word in %(count)s guess.",
      "You each found the word in %(count)s guesses.",
      you.guesses.length,
    );
    return { headline: gettext("It’s a draw!"), detail, tone: "you" };
  }
  const won = result.winner === "you";
  if (!result.winner) {
    const headline =
      result.reason === "out_of_guesses" ? gettext("Out of guesses") : gettext("You gave up");
    const word = inCapitals(result.opponent_secret);
    const comfort = view.verdict ? gettext("So close!") : gettext("Tough one.");
    const answer = gettext("The word was %(word)s.", { word });
    const detail = result.forfeit ? answer : `${comfort} ${answer}`;
    return { headline, detail, tone: "rival" };
  }
  if (view.branch) {
    return {
      headline: ngettext(
        "Found it in %(count)s guess!",
        "Found it in %(count)s guesses!",
        you.guesses.length,
      ),
      detail: gettext("You got there in the end."),
      tone: "won",
    };
  }
  return {
    headline: won ? cheer(victory(view, result)) : defeat(view, result),
    detail: result.forfeit ? forfeit(result, opponent) : won ? praise(view) : consolation(view),
    tone: won ? "won" : "rival",
  };
}

/** @param {Result} result With equal turns, the winner of a forfeit may have found the word first. */
function isScoredForfeit({ forfeit, score, opponent_score }) {
  return forfeit && (score || opponent_score);
}

/**
 * @param {View} view
 * @param {Result} result
 */
function victory({ you, puzzle, par }, result) {
  if (puzzle && par) return gettext("You found it!");
  if (isSharedDevice()) return gettext("%(name)s wins!", { name: you.name });
  if (isScoredForfeit(result)) {
    return ngettext(
      "You win in %(count)s guess!",
      "You win in %(count)s guesses!",
      you.guesses.length,
    );
  }
  // Translators: "on time" is because the other player's clock ran out.
  return result.forfeit === "time" ? gettext("You win on time!") : gettext("You win!");
}

/**
 * @param {View} view
 * @param {Result} result
 */
function defeat({ opponent }, result) {
  const name = opponent?.name;
  if (isScoredForfeit(result)) {
    return ngettext(
      "%(name)s wins in %(count)s guess",
      "%(name)s wins in %(count)s guesses",
      opponent?.guesses.length ?? 0,
      { name },
    );
  }
  return result.forfeit === "time"
    ? gettext("%(name)s wins on time", { name })
    : gettext("%(name)s wins", { name });
}

/** @param {string} headline Of a win. */
export function cheer(headline) {
  const first = CHEERS[state.view?.verdict?.grade ?? ""];
  return first ? `${first} ${headline}` : headline;
}

/** @param {View} view Why the win has its grade. */
function praise({ you, verdict, par, assisted }) {
  const count = you.guesses.length;
  switch (verdict?.why) {
    case "under_par":
      return ngettext(
        "Found in %(count)s guess, %(margin)s under par.",
        "Found in %(count)s guesses, %(margin)s under par.",
        count,
        { margin: (par ?? 0) - count },
      );
    case "few_guesses":
      return ngettext(
        "Found the word in just %(count)s guess.",
        "Found the word in just %(count)s guesses.",
        count,
      );
    case "top_level":
      return ngettext(
        "You beat the top level in %(count)s guess.",
        "You beat the top level in %(count)s guesses.",
        count,
      );
    case "just_ahead":
      return ngettext(
        "Found in %(count)s guess, and they were close.",
        "Found in %(count)s guesses, and they were close.",
        count,
      );
    case "last_guess":
      return gettext("Found with your very last guess.");
    default:
      return assisted
        ? ngettext(
            "Found the word in %(count)s guess, with hints.",
            "Found the word in %(count)s guesses, with hints.",
            count,
          )
        : ngettext(
            "Found the word in %(count)s guess.",
            "Found the word in %(count)s guesses.",
            count,
          );
  }
}

/** @param {View} view */
function consolation({ verdict, opponent }) {
  const count = opponent?.guesses.length ?? 0;
  return [
    verdict ? gettext("So close!") : gettext("Good try."),
    ngettext(
      "They found yours in %(count)s guess.",
      "They found yours in %(count)s guesses.",
      count,
    ),
  ].join(" ");
}

/**
 * @param {Result} result
 * @param {Side | null} opponent
 */
function forfeit(result, opponent) {
  const won = result.winner === "you";
  const name = opponent?.name;
  switch (result.forfeit) {
    case "suspended":
      return won ? gettext("%(name)s was suspended.", { name }) : gettext("You were suspended.");
    case "time":
      return won ? gettext("%(name)s’s clock ran out.", { name }) : gettext("Your clock ran out.");
    case "left":
      return won ? gettext("%(name)s left the game.", { name }) : gettext("You left the game.");
    default:
      return won
        ? gettext("%(name)s did not move in time.", { name })
        : gettext("You did not move in time.");
  }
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

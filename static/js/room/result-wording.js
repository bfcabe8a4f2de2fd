// What the room says about how a game ended.

import { gettext, ngettext } from "../lib/translation.js";
import { isSharedDevice, state } from "./state.js";

/** @import { Result, Side, Status, View } from "./types" */

/** @type {Record<string, string>} */
const CHEERS = {
  brilliant: gettext("Brilliant!"),
  great: gettext("Well played!"),
  narrow: gettext("Phew!"),
};

/** @param {string | null} secret One that is revealed has its proper spelling. */
export function inCapitals(secret) {
  return secret && (state.view?.spellings[secret] ?? secret).toUpperCase();
}

/**
 * @param {View} view
 * @returns {Status}
 */
export function ending(view) {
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

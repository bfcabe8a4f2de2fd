// Equal turns: what is said while the starter has found the word, and the other has a last guess.

import { byId, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/translation.js";
import { isSharedDevice, onChange, state } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { View } from "../types" */

const coverText = byId("cover-text");
const usualCover = coverText.textContent ?? "";

/** @param {string | undefined} name */
function lastChance(name) {
  return gettext("%(name)s has one last guess, to draw.", { name });
}

/** @param {View} view */
function status({ last_guess, you, opponent }) {
  if (!last_guess) return null;
  if (last_guess === "opponent" || state.reading) {
    const count = (state.reading ? opponent : you)?.guesses.length ?? 0;
    return {
      headline: ngettext("Found it in %(count)s guess!", "Found it in %(count)s guesses!", count),
      detail: state.reading ? lastChance(you.name) : gettext("They have one last guess, to draw."),
    };
  }
  return {
    headline: isSharedDevice()
      ? gettext("%(name)s, your last guess", { name: you.name })
      : gettext("Your last guess"),
    detail: gettext("They found your word. Find theirs to draw."),
  };
}

/** @param {View} view */
function costOfLeaving({ last_guess, you, opponent }) {
  const name = opponent?.name;
  if (last_guess === "opponent") {
    return gettext(
      "You have found the word, but leaving now counts as your loss. Stay for %(name)s’s last guess, and you will win or draw.",
      { name },
    );
  }
  if (last_guess !== "you") return null;
  const count = opponent?.guesses.length ?? 0;
  return isSharedDevice()
    ? ngettext(
        "%(loser)s gives up the last guess, and %(name)s wins in %(count)s guess.",
        "%(loser)s gives up the last guess, and %(name)s wins in %(count)s guesses.",
        count,
        { loser: you.name, name },
      )
    : ngettext(
        "You give up your last guess. It counts as your loss, and %(name)s wins in %(count)s guess.",
        "You give up your last guess. It counts as your loss, and %(name)s wins in %(count)s guesses.",
        count,
        { name },
      );
}

addVariant({
  status,
  costOfLeaving,
  reasonToReturn: ({ last_guess }) => (last_guess === "you" ? gettext("Your last guess") : null),
});

onChange(() => {
  const { last_guess, you, opponent } = state.view ?? {};
  const found = gettext("%(name)s has found the word.", { name: opponent?.name });
  setText(coverText, last_guess ? `${found} ${lastChance(you?.name)}` : usualCover);
});

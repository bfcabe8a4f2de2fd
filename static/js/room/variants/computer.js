// The computer's face and its few words. They depend only on what the player can see already.

import { byId, make, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/translation.js";
import { onChange, screen, state } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { View } from "../types" */

/** By the name of each face. `won` and `lost` are its own, and `outplayed` is a heavy loss. */
const LINES = {
  1: {
    // Translators: this and the next six are said by the easiest computer, an eager beginner.
    hello: gettext("Hello! I’m still learning, so go gently."),
    close: gettext("Ooh, I think I’m close to your word!"),
    outplayed: gettext("Wow! Will you teach me that?"),
    lost: gettext("You got it! That was fun."),
    won: gettext("I got it? I got it! Your turn next time."),
    drew: gettext("We both got it! Hooray for us."),
    left: gettext("Bye for now. Come back soon!"),
  },
  2: {
    // Translators: this and the next six are said by the middle computer, which is studious.
    hello: gettext("Good luck. I’ll be taking careful notes."),
    close: gettext("By my notes, I’m close to your word."),
    outplayed: gettext("Remarkable. I’m writing that down."),
    lost: gettext("Neatly done. I must check my notes."),
    won: gettext("It all added up. Thank you for the game."),
    drew: gettext("A tie. How very tidy."),
    left: gettext("Another time. I’ll sharpen my pencil."),
  },
  3: {
    // Translators: this and the next six are said by the hardest computer, which is suave.
    hello: gettext("Do take your time. I won’t need much."),
    close: gettext("I’m close to your word. No pressure."),
    outplayed: gettext("Magnificent. Tell no one."),
    lost: gettext("Well, well. Not many manage that."),
    won: gettext("A fine chase. I do enjoy your company."),
    drew: gettext("Level with me? I’m impressed."),
    left: gettext("Slipping away? I’ll be waiting."),
  },
  even: {
    // Translators: this and the next six are said by the computer as a sporting equal.
    hello: gettext("This could go either way. You first!"),
    close: gettext("I’m close to your word. Race you!"),
    outplayed: gettext("Whoa! You left me standing."),
    lost: gettext("That one’s yours. Nicely done!"),
    won: gettext("Mine this time. Good game!"),
    drew: gettext("Now that’s what I call even."),
    left: gettext("No worries. See you next time!"),
  },
};

// Translators: a screen reader says this before each of the computer's remarks.
const SPEAKER = gettext("The computer says:");

// The daily's computer has no level, and plays much as an Even match does.
const character = /** @type {keyof typeof LINES} */ (state.view?.level ?? "even");
const lines = LINES[character];

function face() {
  // From the bundle that this runs in.
  const src = new URL(`../img/faces/${character}.svg`, import.meta.url).href;
  return make("img", { class: "face", src, alt: "" });
}

/** @param {View} view */
function farewell({ status, result, verdict }) {
  if (status !== "finished" || !result) return "";
  if (result.forfeit) return lines.left;
  if (result.winner === "you") return verdict?.grade === "brilliant" ? lines.outplayed : lines.lost;
  return result.winner ? lines.won : lines.drew;
}

/**
 * @param {string} id
 * @param {HTMLElement} words
 */
function speech(id, words) {
  const speaker = make("span", { class: "visually-hidden" }, SPEAKER, " ");
  return make("p", { class: "speech", id }, face(), speaker, words);
}

const lastWords = make("q");
const goodbye = speech("goodbye", lastWords);
const hello = speech("hello", make("q", {}, lines.hello));

byId("their-name").before(face());
byId("history").append(hello);
byId("secrets").after(goodbye);

addVariant({
  status: ({ par }) =>
    par && screen() === "choose"
      ? {
          headline: gettext("Even match"),
          detail: ngettext(
            "The computer needs about %(count)s guess.",
            "The computer needs about %(count)s guesses.",
            par,
          ),
        }
      : null,
  closeWarning: () => ({ text: lines.close, face: face() }),
  afterword: (view) => farewell(view) && `${SPEAKER} ${farewell(view)}`,
});
onChange(() => {
  const { view } = state;
  if (!view) return;
  hello.hidden = screen() !== "play" || view.you.guesses.length > 0;
  goodbye.hidden = !farewell(view);
  setText(lastWords, farewell(view));
});

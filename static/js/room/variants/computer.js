// The computer's face and its few words. They depend only on what the player can see already.

import { byId, make, setText } from "../../lib/dom.js";
import { onChange, screen, state } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { View } from "../types" */

/** By the name of each face. `won` and `lost` are its own, and `outplayed` is a heavy loss. */
const LINES = {
  1: {
    hello: "Hello! I’m still learning, so go gently.",
    close: "Ooh, I think I’m close to your word!",
    outplayed: "Wow! Will you teach me that?",
    lost: "You got it! That was fun.",
    won: "I got it? I got it! Your turn next time.",
    drew: "We both got it! Hooray for us.",
    left: "Bye for now. Come back soon!",
  },
  2: {
    hello: "Good luck. I’ll be taking careful notes.",
    close: "By my notes, I’m close to your word.",
    outplayed: "Remarkable. I’m writing that down.",
    lost: "Neatly done. I must check my notes.",
    won: "It all added up. Thank you for the game.",
    drew: "A tie. How very tidy.",
    left: "Another time. I’ll sharpen my pencil.",
  },
  3: {
    hello: "Do take your time. I won’t need much.",
    close: "I’m close to your word. No pressure.",
    outplayed: "Magnificent. Tell no one.",
    lost: "Well, well. Not many manage that.",
    won: "A fine chase. I do enjoy your company.",
    drew: "Level with me? I’m impressed.",
    left: "Slipping away? I’ll be waiting.",
  },
  even: {
    hello: "This could go either way. You first!",
    close: "I’m close to your word. Race you!",
    outplayed: "Whoa! You left me standing.",
    lost: "That one’s yours. Nicely done!",
    won: "Mine this time. Good game!",
    drew: "Now that’s what I call even.",
    left: "No worries. See you next time!",
  },
};

const SPEAKER = "The computer says: ";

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
  const speaker = make("span", { class: "visually-hidden" }, SPEAKER);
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
      ? { headline: "Even match", detail: `The computer needs about ${par} guesses.` }
      : null,
  closeWarning: () => ({ text: lines.close, face: face() }),
  afterword: (view) => farewell(view) && SPEAKER + farewell(view),
});
onChange(() => {
  const { view } = state;
  if (!view) return;
  hello.hidden = screen() !== "play" || view.you.guesses.length > 0;
  goodbye.hidden = !farewell(view);
  setText(lastWords, farewell(view));
});

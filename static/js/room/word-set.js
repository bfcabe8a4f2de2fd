// The language and the length of this game's words. A change of either opens the page again.

import { byId, make } from "../lib/dom.js";

/**
 * @type {{
 *   language: string, language_name: string, alphabet: string,
 *   length: number, length_in_words: string,
 * }}
 */
const start = JSON.parse(byId("start").textContent ?? "");

export const {
  language: LANGUAGE,
  language_name: LANGUAGE_NAME,
  alphabet: ALPHABET,
  length: LENGTH,
  length_in_words: LENGTH_IN_WORDS,
} = start;

/**
 * A sentence in which the game's words and letters, in capitals, are read in their own language.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function withLanguage(text) {
  if (LANGUAGE === document.documentElement.lang) return [text];
  return text.split(/(\p{L}+)/u).map((part) => {
    // A lone A may as well begin the sentence.
    const isOurs = /^\p{Lu}+$/u.test(part) && [1, LENGTH].includes(part.length) && part !== "A";
    return isOurs ? make("span", { lang: LANGUAGE, translate: "no" }, part) : part;
  });
}

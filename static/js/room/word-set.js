// The language and the length of this game's words. A change of either opens the page again.

import { byId, make } from "../lib/dom.js";
import { PAGE_LANGUAGE } from "../lib/translation.js";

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
 * The words of one letter in a page's language. At the start of a sentence they have a capital too.
 * @type {Record<string, string>}
 */
const SHORT_WORDS = { en: "AI", es: "AEOUY", fr: "AÀY", pt: "AÀEÉO", ru: "АВИКОСУЯ" };

/**
 * @param {string} letter
 * @param {string} before
 * @param {string} after
 */
function beginsSentence(letter, before, after) {
  if (!/(^|[.!?…]\s)\P{L}*$/u.test(before)) return false;
  // As in "L’adversaire" and "E-Mail".
  if (/^[’'-]\p{L}/u.test(after)) return true;
  return /^\s/.test(after) && Boolean(SHORT_WORDS[PAGE_LANGUAGE]?.includes(letter));
}

/**
 * A sentence in which the game's words and letters, in capitals, are read in their own language.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function withLanguage(text) {
  if (LANGUAGE === PAGE_LANGUAGE) return [text];
  return text.split(/(\p{L}+)/u).map((part, index, parts) => {
    const isOurs =
      /^\p{Lu}+$/u.test(part) &&
      [...part.toLowerCase()].some((letter) => ALPHABET.includes(letter)) &&
      (part.length === 1
        ? !beginsSentence(part, parts.slice(0, index).join(""), parts.slice(index + 1).join(""))
        : part.length === LENGTH);
    return isOurs ? make("span", { lang: LANGUAGE, translate: "no" }, part) : part;
  });
}

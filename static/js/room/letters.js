// Which letters of an alphabet are meant by some text, or by a key of a real keyboard.

/** @type {Record<string, string>} */
const WITHOUT_A_DECOMPOSITION = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d" };
/** The keys that a language's rows lie on. A code names a place, whatever is printed there. */
const PLACES = [
  "Q W E R T Y U I O P BracketLeft BracketRight",
  "A S D F G H J K L Semicolon Quote Backslash",
  "Z X C V B N M Comma Period Slash",
].map((row) => row.split(" "));
/** Arabic has two letters on one key, and Thai and Hindi have keys for vowel marks alone. */
const NOT_LATIN = /^(?:(?!\p{Script=Latin})[\p{L}\p{M}])+$/u;
/**
 * Keys that do not show their script. Greek and Hebrew have punctuation on Q and W, unlike that of
 * Dvorak, which must stay punctuation. Chromium cannot name Arabic's two letters on B.
 * @type {Record<string, string[]>}
 */
const ODD_KEYS = { KeyQ: [";", ":", "/"], KeyW: ["'"], KeyB: ["", "Unidentified"] };

/**
 * As `Language.fold` in solver/word_sets.py, and a test holds them together. It gives no marks,
 * digits or signs, so a dead key's accent is nothing until it has its letter.
 * @param {string} text
 * @param {string} alphabet
 */
function fold(text, alphabet) {
  // By way of capitals, ß becomes ss.
  const plain = [...text.normalize("NFKC").toLowerCase()].flatMap((one) =>
    alphabet.includes(one) ? one : [...one.normalize("NFKD").toUpperCase().toLowerCase()],
  );
  return plain
    .flatMap((one) => [...(alphabet.includes(one) ? one : (WITHOUT_A_DECOMPOSITION[one] ?? one))])
    .filter((one) => /[\p{Ll}\p{Lo}]/u.test(one));
}

/**
 * The letters that tiles can show, out of what was typed or pasted.
 * @param {string} text
 * @param {string} alphabet
 */
export function lettersIn(text, alphabet) {
  return fold(text, alphabet)
    .filter((letter) => alphabet.includes(letter))
    .join("");
}

/**
 * @param {string} text
 * @param {string} alphabet
 */
export function hasOtherLetters(text, alphabet) {
  return fold(text, alphabet).some((letter) => !alphabet.includes(letter));
}

/** @param {string} text */
function isAscii(text) {
  return /^[ -~]*$/.test(text);
}

/** @param {KeyboardEvent} event AltGr, or a Mac's Option, is held to make a letter such as ß. */
function usesAltGr(event) {
  const { altKey, key } = event;
  const isSpecial = key === "Dead" || (!isAscii(key) && !NOT_LATIN.test(key));
  return event.getModifierState("AltGraph") || (altKey && isSpecial);
}

/** @param {KeyboardEvent} event */
export function isShortcut(event) {
  return event.metaKey || ((event.ctrlKey || event.altKey) && !usesAltGr(event));
}

/**
 * A key types its own letter if the game has it. Otherwise it types the letter that the game's
 * keyboard has in its place, if the player's own may well lack that one.
 * @param {KeyboardEvent} event
 * @param {string[]} rows Of the game's keyboard.
 * @param {boolean} afterDeadKey
 */
export function lettersOfKey(event, rows, afterDeadKey) {
  const { key, code } = event;
  const isCharacter = [...key].length === 1;
  const own = isCharacter ? lettersIn(key, rows.join("")) : "";
  if (own === key.toLowerCase() && own) return own;
  if (usesAltGr(event) || (own && afterDeadKey)) return own;
  const place = code.replace("Key", "");
  const row = PLACES.findIndex((places) => places.includes(place));
  const there = rows[row]?.[PLACES[row].indexOf(place)] ?? "";
  if (isCharacter && !isAscii(there)) return there;
  return own || (NOT_LATIN.test(key) || ODD_KEYS[code]?.includes(key) ? there : "");
}

// The scripts' words in the page's language. The names are gettext's, so that its tools find them.
// An English page has no catalogue. Any other loads one from static/messages before its bundle.

/** @typedef {Record<string, string | number | null | undefined>} Values */
/** @typedef {{plural: (n: number) => number | boolean, messages: Record<string, string | string[]>}} Catalogue */

const { catalogue } = /** @type {{catalogue?: Catalogue}} */ (/** @type {unknown} */ (self));
const PLACEHOLDER = /%\((\w+)\)s/g;

export const PAGE_LANGUAGE = document.documentElement.lang;

/**
 * @param {string} message
 * @param {Values} [values] Without them, the placeholders are left for `placed`.
 */
export function gettext(message, values) {
  return pgettext("", message, values);
}

/**
 * @param {string} context Tells apart two messages that are the same in English.
 * @param {string} message
 * @param {Values} [values]
 */
export function pgettext(context, message, values) {
  return filled(/** @type {string | undefined} */ (lookUp(context, message)) ?? message, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count It also fills `%(count)s`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values) {
  return npgettext("", one, many, count, values);
}

/**
 * @param {string} context
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function npgettext(context, one, many, count, values) {
  const form = lookUp(context, one)?.[Number(catalogue?.plural(count))];
  return filled(form ?? (count === 1 ? one : many), { count, ...values });
}

/**
 * A translated sentence with elements in it, as children. Give all of its values here, and none to
 * `gettext`, or a player's text could pass for a placeholder.
 * @param {string} text
 * @param {Record<string, Node | string>} values
 */
export function placed(text, values) {
  return text.split(PLACEHOLDER).map((part, index) => (index % 2 ? values[part] : part));
}

/**
 * @param {string} context
 * @param {string} message
 */
function lookUp(context, message) {
  return catalogue?.messages[keyOf(context ? `${context}\x04${message}` : message)];
}

/**
 * A hash, as scripts/translations.py makes it. The English would be nearly half of a catalogue.
 * @param {string} english
 */
function keyOf(english) {
  return [...english].reduce((key, sign) => (key * 31 + Number(sign.codePointAt(0))) % 2 ** 32, 0);
}

/**
 * @param {string} text
 * @param {Values} [values]
 */
function filled(text, values = {}) {
  return text.replace(PLACEHOLDER, (all, name) => (name in values ? `${values[name] ?? ""}` : all));
}

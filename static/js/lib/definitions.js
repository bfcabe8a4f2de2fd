import { gettext } from "./translation.js";

/** @param {string | null | undefined} source As the API gives it. All but one are proper names. */
export function nameOfSource(source) {
  // Translators: it credits a definition that a language model wrote. The credits page quotes it.
  return source === "Model-written" ? gettext("Model-written") : source;
}

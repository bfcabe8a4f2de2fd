// A rated game: both ratings before it, what leaving would cost, and the change after it.

import { all, fill, make } from "../../lib/dom.js";
import { csrfToken } from "../../lib/http.js";
import { gettext, pgettext } from "../../lib/translation.js";
import { onChange, screen, state } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { Rating, Ratings, View } from "../types" */

const PROVISIONAL = gettext("? means provisional, until more games settle it.");

/** @type {(Omit<Ratings, "you"> & {you: Rating | null}) | null} For a visitor, who has no view. */
const ofInvite = JSON.parse(document.getElementById("invite-rating")?.textContent ?? "null");

/** @param {number} change */
function changeInWords(change) {
  if (!change) return pgettext("rating", "unchanged");
  const values = { change: Math.abs(change) };
  return change < 0
    ? pgettext("rating", "down %(change)s", values)
    : pgettext("rating", "up %(change)s", values);
}

/** @param {number} change */
function changeOf(change) {
  const size = Math.abs(change);
  const [way, sign] = change < 0 ? ["down", "−"] : ["up", "+"];
  return make(
    "span",
    { class: "change", "data-way": change ? way : "level" },
    make("span", { "aria-hidden": "true" }, `${change ? sign : "±"}${size}`),
    make("span", { class: "visually-hidden" }, `, ${changeInWords(change)}`),
  );
}

/**
 * @param {string} name
 * @param {Rating} rating
 */
function entry(name, { rating, provisional, change }) {
  const figure = make("b", {}, `${rating}`);
  if (provisional) {
    figure.append(
      make("span", { "aria-hidden": "true" }, "?"),
      make("span", { class: "visually-hidden" }, ", ", pgettext("rating", "provisional")),
    );
  }
  const parts = [make("span", { class: "name" }, name), " ", figure];
  return make(
    "p",
    { class: "rating" },
    ...parts,
    ...(change === null ? [] : [" ", changeOf(change)]),
  );
}

function render() {
  const { view, host } = state;
  const ratings = view ? view.rating : ofInvite;
  if (!ratings) return;
  const { you, opponent, uncounted } = ratings;
  const name = view?.opponent?.name ?? host ?? "";
  const provisional = (you?.provisional || opponent?.provisional) && PROVISIONAL;
  // A game that never began says for itself that it counts for nobody.
  const isVoid = view?.status === "cancelled";
  for (const words of all("[data-counted]")) {
    words.hidden = words.dataset.counted !== String(!uncounted);
  }
  for (const place of all(".ratings")) {
    place.hidden = isVoid;
    fill(place, JSON.stringify([name, ratings, view?.status]), () => [
      ...(you ? [entry(view?.result ? gettext("Your rating") : gettext("You"), you)] : []),
      ...(opponent ? [entry(name, opponent)] : []),
      ...[uncounted, provisional].flatMap((text) =>
        text ? make("p", { class: "aside" }, text) : [],
      ),
    ]);
  }
}

/** @param {View} view */
function furtherCost({ rating, you, opponent }) {
  if (rating?.uncounted) return rating.uncounted;
  return you.guesses.length && opponent?.guesses.length
    ? gettext("It is a rated game, so your rating will fall.")
    : gettext("Ratings change only once you have each guessed.");
}

/** @param {View} view */
function afterword({ rating }) {
  if (!rating || rating.you.change === null) return rating?.uncounted;
  const { rating: now, change } = rating.you;
  const values = { rating: now, change: Math.abs(change) };
  if (!change) return gettext("Your rating is %(rating)s, unchanged.", values);
  return change < 0
    ? gettext("Your rating is %(rating)s, down %(change)s.", values)
    : gettext("Your rating is %(rating)s, up %(change)s.", values);
}

addVariant({ furtherCost, afterword });
onChange(render);

// A link in a mail may have signed this browser in on another tab, which changes the token.
const firstToken = csrfToken();
document.addEventListener("visibilitychange", () => {
  if (screen() === "sign-in" && csrfToken() !== firstToken) location.reload();
});

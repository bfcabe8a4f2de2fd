// What is offered once, and never two at a time: the face-down setting, and an account.

import { byId } from "../../dom.js";
import { changeSettings, settings } from "../../settings.js";
import { hasLoser } from "./face-down.js";

/** @import { View } from "../types" */

const faceDownOffer = byId("face-down-offer");
const faceDownBox = byId("face-down", HTMLInputElement);

/** @param {View} view */
function offerFaceDown(view) {
  const { faceDown, offeredFaceDown } = settings();
  faceDownBox.checked = faceDown;
  if (!hasLoser(view) || faceDown || offeredFaceDown) return;
  faceDownOffer.hidden = false;
  changeSettings({ offeredFaceDown: true });
}

/** @param {View} view A guest hears what an account would keep, after a result that it would keep. */
function offerAccount(view) {
  const offer = document.getElementById("account-offer");
  const kept = view.status === "finished" && (view.traits.on_record || view.daily);
  if (!offer || !kept || settings().offeredAccount) return;
  offer.hidden = false;
  changeSettings({ offeredAccount: true });
}

/** @param {View} view */
export function renderOffers(view) {
  offerFaceDown(view);
  if (faceDownOffer.hidden) offerAccount(view);
}

export function mountOffers() {
  faceDownBox.addEventListener("change", () => {
    changeSettings({ faceDown: faceDownBox.checked });
  });
}

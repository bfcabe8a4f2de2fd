// Takes away the offer of the guided game. newcomer.js decides whether to show it.

import { all, byId } from "../dom.js";
import { changeSettings, settings } from "../settings.js";
import { settle } from "../settle.js";
import { onSavedElsewhere } from "../storage.js";

function withdrawIfSeen() {
  const offer = document.getElementById("lesson-offer");
  if (!offer?.offsetHeight || !settings().lessonSeen) return;
  if (offer.contains(document.activeElement)) byId("play-now").focus();
  offer.remove();
  settle(all("main")[0]); // The buttons below have moved up.
}

export function mountLessonOffer() {
  document.getElementById("lesson-dismiss")?.addEventListener("click", () => {
    changeSettings({ lessonSeen: true });
    withdrawIfSeen();
  });
  onSavedElsewhere(withdrawIfSeen);
}

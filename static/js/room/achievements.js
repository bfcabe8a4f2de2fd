// The achievements that a game has earned, on its result. Each leads to the profile's list.

import { byId, fill, make } from "../lib/dom.js";
import { gettext } from "../lib/translation.js";
import { onChange, state } from "./state.js";

onChange(() => {
  const earned = state.view?.achievements ?? [];
  fill(byId("achievements"), JSON.stringify(earned), () => {
    const links = earned.map(({ name }) =>
      make("a", { class: "pill", href: "/profile#achievements" }, `★ ${name}`),
    );
    // There is room to say what one is for, but not several.
    if (links.length === 1)
      return [gettext("New achievement!"), " ", ...links, make("small", {}, earned[0].how)];
    return links.length ? [gettext("New achievements!"), " ", ...links] : [];
  });
});

// A tool shows once it is of use. Its place is kept for it meanwhile, so nothing moves when it comes.

import { settledLetters } from "./marks.js";
import { draftText } from "./pad.js";
import { onChange, screen, sides, state } from "./state.js";

/** The board that the tools were last shown for. */
let shownFor = "";

/** @returns {Record<string, unknown>} Whether each tool is of use now, by its id. */
function usefulTools() {
  const { pad, view } = state;
  const { mine } = sides();
  const hasGuessed = mine?.guesses.length;
  const hasOrders = pad.ordersOpen || pad.slots.filter(Boolean).length > 1;
  return {
    clear: draftText(pad),
    hint: hasGuessed || view?.assisted,
    mark: hasGuessed || pad.noted.length,
    why: mine && settledLetters(mine).length,
    "show-orders": hasOrders,
    orders: hasOrders,
  };
}

function render() {
  const board = `${screen()} ${sides().mine?.seat}`;
  for (const [id, isUseful] of Object.entries(usefulTools())) {
    // One that has come stays, so that it never goes from under a finger or takes the focus away.
    if (isUseful || board !== shownFor) {
      document.getElementById(id)?.toggleAttribute("data-early", !isUseful);
    }
  }
  shownFor = board;
}

export function mountTools() {
  onChange(render);
}

// The list of chat lines, which stays at the newest unless the player has scrolled back.

import { byId, fill, make } from "../../dom.js";
import { state, update } from "../state.js";

/** @import { ChatLine } from "../types" */
/** @import { Outgoing } from "./outbox.js" */

const NEAR_THE_END_PX = 40;

const list = byId("chat-lines");

/** Lines are changed in place, so that only new ones are read out. */
let shown = /** @type {Map<string, HTMLElement>} */ (new Map());
let following = true;
let scrolledTo = 0;

export function isAtNewest() {
  return following;
}

export function goToNewest() {
  following = true;
  list.scrollTop = list.scrollHeight;
  scrolledTo = list.scrollTop;
}

/** Only scrolling back lets go of the end. A list that shrinks under the keyboard does not. */
function onScroll() {
  const was = following;
  if (list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END_PX) following = true;
  else if (list.scrollTop < scrolledTo) following = false;
  scrolledTo = list.scrollTop;
  if (following && !was) update();
}

/**
 * @param {Outgoing} line
 * @param {(line: Outgoing) => void} edit
 */
function progress(line, edit) {
  if (line.stage !== "unsent") return make("small", {}, " Sending…");
  const button = make("button", { type: "button" }, "Edit");
  button.addEventListener("click", () => edit(line));
  return make("small", {}, " Not sent. ", button);
}

/**
 * @param {ChatLine[]} messages
 * @param {Outgoing[]} outgoing
 * @param {(line: Outgoing) => void} edit Called when the player wants an unsent line back.
 */
export function renderLines(messages, outgoing, edit) {
  const rows = [
    ...messages.map((line) => ({ ...line, name: line.key ? `key ${line.key}` : `id ${line.id}` })),
    ...outgoing.map((own) => ({ ...own, name: `key ${own.key}`, mine: true, hidden: false, own })),
  ];
  const before = shown;
  shown = new Map(rows.map(({ name }) => [name, before.get(name) ?? make("p")]));
  for (const [name, element] of before) if (!shown.has(name)) element.remove();

  let changed = false;
  for (const [place, row] of rows.entries()) {
    const element = /** @type {HTMLElement} */ (shown.get(row.name));
    const own = "own" in row ? row.own : null;
    const stage = own ? (own.stage === "unsent" ? "unsent" : "pending") : "sent";
    const speaker = row.mine ? "You" : state.view?.opponent?.name;
    if (list.children[place] !== element) list.insertBefore(element, list.children[place] ?? null);
    fill(element, `${stage} ${row.hidden} ${speaker} ${row.text}`, () => {
      changed = true;
      Object.assign(element.dataset, { mine: row.mine, hidden: row.hidden, stage });
      return [
        make("span", { class: "visually-hidden" }, `${speaker}: `),
        make("bdi", {}, row.text),
        ...(own ? [progress(own, edit)] : []),
      ];
    });
  }
  if (changed && following) goToNewest();
}

export function mountLines() {
  list.addEventListener("scroll", onScroll);
  new ResizeObserver(() => following && goToNewest()).observe(list);
}

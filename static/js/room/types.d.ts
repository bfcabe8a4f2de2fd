import type { Settings } from "../lib/settings.js";
import type { EitherSide, Opponent, View, You } from "./view";

export type * from "./view";

/** A shared device shows either player's side as its own. */
export type Side = EitherSide & Partial<You & Opponent>;

export interface Command {
  type: string;
  [field: string]: unknown;
}

export type Mark =
  "proven" | "absent" | "noted" | "crossed" | "placed" | "elsewhere" | "missing" | "";

/** A letter to arrange. `extra` marks a copy that the player added. */
export interface Piece {
  letter: string;
  extra: boolean;
}

/** One seat's private notes and draft. */
export interface Pad {
  noted: string[];
  crossed: string[];
  /** A slot for each place in the word, then any letters that do not fit. */
  slots: (Piece | null)[];
  ordersOpen: boolean;
  /** Letters from the slots, with "_" for each gap that typing fills; or empty. */
  frame: string;
  typed: string;
}

/** What the board shows as proven, with the number of copies, and as ruled out. */
export interface Proof {
  proven: Record<string, number>;
  out: string[];
}

export interface Reason {
  letter: string;
  verdict: "in" | "out";
  /** The numbers of the guesses that prove it. */
  guesses: number[];
  text: string;
  /** The same text, with a paragraph for each case. */
  paragraphs: string[];
}

export type Screen = "sign-in" | "cover" | "choose" | "wait" | "play" | "result";

export interface State {
  code: string;
  link: string;
  rules: string;
  /** Who is inviting, for a visitor who has no seat and so no view. */
  host: string | null;
  /** In a second try: whose guesses it began with, and whether it has that game's secret. */
  origin: { seat: number; deal: "same" | "afresh" | "different" } | null;
  view: View | null;
  chat: Chat | null;
  connection: "connecting" | "live" | "polling" | "offline";
  /** By the steady clock, while the game is known to be down. No time runs meanwhile. */
  stoppedAt?: number;
  pad: Pad;
  help: Settings["help"];
  /** What a letter does in place of being typed: it is highlighted, or asked about. */
  tool: "mark" | "why" | null;
  why: Reason | null;
  hintsOpen: boolean;
  /** The numbers of the guesses to light while no reason is showing. */
  lit: number[];
  /** Letters whose marks are held back, while the player is asked to work them out. */
  withheld: string;
  /** While set, a letter that is typed or tapped answers a question, and does nothing else. */
  answer: ((letter: string) => void) | null;
  selectedSlot: number | null;
  sending: boolean;
  /** The draft, while it is being tried again. */
  unsent: Command | null;
  message: string;
  /** About the secret in the draft. It stays up until the draft changes, and Enter answers yes. */
  question: string;
  inviting: boolean;
  /** Stands for the options that the page was drawn with. */
  terms: string;
  /** Nobody has touched a slow game's page for a while, so it counts as hidden. */
  idle?: boolean;
  /** The code of another game that waits for the player. */
  next?: string;
  /** Pass & Play: the cover is up; the last mover is reading their clue; the secret is unmasked. */
  covered: boolean;
  reading: boolean;
  peeking: boolean;
}

export interface Notice {
  text: string;
  buttons: [label: string, action: () => void][];
  tone?: string;
  /** Of whoever says it. */
  face?: HTMLElement;
}

export interface Status {
  headline: string;
  detail: string;
  tone: string;
}

/** The topics on which a variant may speak. Where several do, the first is heard. */
export interface Words {
  /** Replaces these parts of the status bar. */
  status: Partial<Status>;
  notice: Notice;
  /** Calls the player back to a background tab. */
  reasonToReturn: string;
  /** Leaving is called giving up. */
  givesUp: boolean;
  /** Each of these replaces the usual words. */
  costOfLeaving: string;
  costOfCancelling: string;
  outcome: string;
  expiring: string;
  closeWarning: Partial<Notice>;
  choosing: string;
  waiting: string;
  /** The labels of its own ways on, by id. The first on offer is the main one. */
  actions: Record<string, string | false>;
  /** Follows the cost of leaving, from every variant that has one. */
  furtherCost: string;
  /** What a result does for a practice record. */
  record: string;
  /** Follows the result, for a screen reader. */
  afterword: string;
}

export type Variant = { [K in keyof Words]?: (view: View) => Words[K] | null | undefined };

export interface ChatLine {
  id: number;
  name: string;
  mine: boolean;
  text: string;
  hidden: boolean;
  /** On the player's own lines: the key that it was sent with. */
  key?: string;
}

export interface Chat {
  messages: ChatLine[];
  off: boolean;
  muted: boolean;
  blocked: boolean;
  opponent_off: boolean;
  sanctions: { id: number; text: string }[];
  lifted?: { id: number; text: string }[];
  /** Only among strangers. `offer` is the id of the opponent's offer, until it is answered. */
  free_text?: { open: boolean; agreed: boolean; offer: number | null };
  as_of: number;
  cursor: string;
  /** Present when `messages` holds only the lines after this cursor. */
  since?: string;
}

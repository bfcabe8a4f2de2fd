export interface Guess {
  word: string;
  /** A count, or a colour for each tile: "g", "y" or "-". */
  clue: number | string;
}

export interface Side {
  seat: number;
  name: string;
  locked: boolean;
  /** Whether they have seen the game begin. */
  arrived: boolean;
  gave_kudos: boolean;
  guesses: Guess[];
  proven: Record<string, number>;
  absent: string[];
  /** With colour clues, the best colour that each letter has had. */
  colours?: Record<string, string>;
  secret?: string | null;
  present?: boolean;
}

export interface Result {
  winner: "you" | "opponent" | null;
  reason: "solved" | "forfeit" | "out_of_guesses" | "expired" | "cancelled";
  forfeit: "left" | "claimed" | "suspended" | null;
  score: number | null;
  opponent_secret: string | null;
}

export interface Daily {
  date: string;
  number: number;
  page: string;
  /** Null where the day ends at the player's own midnight. */
  ends_at: string | null;
  /** Null for a day from the archive. */
  counts_until: string | null;
  completed: boolean;
  streak?: number;
  /** The streak as this game left it. */
  streak_then?: number;
  /** A puzzle that was lost while it counted. */
  missed?: boolean;
  new_badges?: string[];
}

export interface View {
  daily?: Daily;
  code: string;
  version: number;
  mode: string;
  traits: Record<string, boolean>;
  title: string;
  puzzle: boolean;
  rules: string;
  level: number | null;
  guess_limit: number | null;
  hard: boolean;
  status: "choosing" | "playing" | "finished" | "cancelled" | "expired";
  your_turn: boolean;
  expires_at: string | null;
  claimable_at: string | null;
  /** When a game that the opponent has not seen begin can be called off. */
  cancellable_at: string | null;
  can: string[];
  you: Side;
  opponent: Side | null;
  result: Result | null;
  definitions: Record<string, string>;
  definition_sources: Record<string, string>;
  rematch: { code: string; asked_by: "you" | "opponent" } | null;
  /** It is accepted once the player who was asked has locked a word in it. */
  rematch_stage: "offered" | "accepted" | "over" | null;
}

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
  /** Five slots, then any letters that do not fit. */
  slots: (Piece | null)[];
  ordersOpen: boolean;
  /** Letters from the slots, with "_" for each gap that typing fills; or empty. */
  frame: string;
  typed: string;
}

export type Screen = "cover" | "choose" | "wait" | "play" | "result";

export interface State {
  code: string;
  link: string;
  rules: string;
  /** Who is inviting, for a visitor who has no seat and so no view. */
  host: string | null;
  view: View | null;
  chat: Chat | null;
  connection: "connecting" | "live" | "polling" | "offline";
  pad: Pad;
  marking: boolean;
  selectedSlot: number | null;
  sending: boolean;
  message: string;
  inviting: boolean;
  /** Pass & Play: the cover is up; the last mover is reading their clue; the secret is unmasked. */
  covered: boolean;
  reading: boolean;
  peeking: boolean;
}

export interface Notice {
  text: string;
  buttons: [label: string, action: () => void][];
}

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
  as_of: number;
  cursor: string;
  /** Present when `messages` holds only the lines after this cursor. */
  since?: string;
}

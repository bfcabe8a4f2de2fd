// Written by scripts/build_view_types.py from games/room/view_types.py. Do not edit.

export interface Verdict {
  grade: "brilliant" | "great" | "narrow" | "plain" | "near_miss";
  why: "under_par" | "few_guesses" | "top_level" | "just_ahead" | "last_guess" | null;
}

export interface Guess {
  word: string;
  clue: number | string;
}

export interface EitherSide {
  seat: number;
  name: string;
  locked: boolean;
  arrived: boolean;
  gave_kudos: boolean;
  called_off: "left" | "absent" | null;
  guesses: Array<Guess>;
  proven: Record<string, number>;
  absent: Array<string>;
  impossible?: Array<string>;
  colours?: Record<string, string>;
}

export interface You {
  seat: number;
  name: string;
  locked: boolean;
  arrived: boolean;
  gave_kudos: boolean;
  called_off: "left" | "absent" | null;
  guesses: Array<Guess>;
  proven: Record<string, number>;
  absent: Array<string>;
  impossible?: Array<string>;
  colours?: Record<string, string>;
  secret: string | null;
}

export interface Opponent {
  seat: number;
  name: string;
  locked: boolean;
  arrived: boolean;
  gave_kudos: boolean;
  called_off: "left" | "absent" | null;
  guesses: Array<Guess>;
  proven: Record<string, number>;
  absent: Array<string>;
  impossible?: Array<string>;
  colours?: Record<string, string>;
  present: boolean;
}

export interface Result {
  winner: "you" | "opponent" | null;
  reason: "solved" | "draw" | "forfeit" | "out_of_guesses" | "expired" | "cancelled";
  forfeit: "left" | "claimed" | "suspended" | "time" | null;
  score: number | null;
  opponent_score?: number | null;
  opponent_secret: string | null;
}

export interface TimeControl {
  seconds: number;
  increment: number;
}

export interface Clock {
  you: number;
  opponent: number;
  running: "you" | "opponent" | null;
}

export interface Rematch {
  code: string;
  asked_by: "you" | "opponent";
}

export interface Hint {
  kind: "words_left" | "ignored_clue" | "letter" | "guess";
  text: string;
  word?: string;
  guess: number;
}

export interface Continuation {
  code: string;
}

export interface Branch {
  code: string;
  guesses: number;
}

export interface Race {
  code: string;
}

export interface Quiz {
  code: string;
  title: string;
  number: number;
  words: number;
  closed: boolean;
  more: boolean;
}

export interface ClubPlace {
  code: string;
  name: string;
  place: number;
  players: number;
}

export interface Achievement {
  key: string;
  name: string;
  how: string;
}

export interface Daily {
  date: string;
  number: number;
  page: string;
  ends_at: string | null;
  counts_until: string | null;
  completed: boolean;
  streak?: number;
  streak_then?: number;
  missed?: boolean;
  new_badges?: Array<string>;
  share?: string;
}

export interface Share {
  path: string;
  text?: string;
}

export interface Rating {
  rating: number;
  provisional: boolean;
  change: number | null;
}

export interface Ratings {
  you: Rating;
  opponent: Rating | null;
  uncounted: string | null;
}

export interface View {
  code: string;
  version: number;
  mode: string;
  traits: Record<"joinable" | "remote" | "shared_device" | "has_levels" | "solo" | "guided" | "raced" | "quizzed" | "hints" | "chat" | "on_record" | "rematch" | "expires" | "on_request", boolean>;
  title: string;
  puzzle: boolean;
  rules: string;
  language: string;
  length: number;
  alphabet: string;
  level: number | null;
  par: number | null;
  par_follows: boolean;
  next_par: number | null;
  guess_limit: number | null;
  hard: boolean;
  equal_turns: boolean;
  secrets: string;
  time_control: TimeControl | null;
  days: number | null;
  rated: boolean;
  strangers: boolean;
  quick_match: boolean;
  challenger: "you" | "opponent" | null;
  status: "choosing" | "playing" | "finished" | "cancelled" | "expired";
  your_turn: boolean;
  last_guess: "you" | "opponent" | null;
  clock: Clock | null;
  begin_by: string | null;
  deadline_at: string | null;
  expires_at: string | null;
  claimable_at: string | null;
  cancellable_at: string | null;
  can: Array<string>;
  you: You;
  opponent: Opponent | null;
  opponent_close: "just_now" | "still" | null;
  result: Result | null;
  verdict: Verdict | null;
  spellings: Record<string, string>;
  dealt_words: Array<string>;
  definitions: Record<string, string>;
  definition_sources: Record<string, string>;
  rematch: Rematch | null;
  rematch_stage: "offered" | "accepted" | "over" | null;
  rematch_of: Rematch | null;
  hints: Array<Hint>;
  assisted: boolean;
  continuation: Continuation | null;
  branch: Branch | null;
  race: Race | null;
  phrases_only?: boolean;
  strangers_off?: boolean;
  daily?: Daily;
  rating?: Ratings;
  moved_on?: boolean;
  clubs?: Array<ClubPlace>;
  word_hint?: string;
  quiz?: Quiz | null;
  achievements?: Array<Achievement>;
  share?: Share;
}

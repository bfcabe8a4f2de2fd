export interface Racer {
  id: number;
  nickname: string;
  guesses: number;
  solved: boolean;
  done: boolean;
  /** Null until they are done. "stopped" is by the host. */
  outcome: "solved" | "out_of_guesses" | "gave_up" | "time" | "stopped" | "left" | null;
  place: number | null;
  points: number;
  /** Null until the round has ended. */
  board: { word: string; clue: number | string }[] | null;
}

export interface Member {
  id: number;
  nickname: string;
  points: number;
  place: number;
  /** Points, and places up, in the latest round. Both are 0 until it ends. */
  gained: number;
  moved: number;
}

export interface Race {
  code: string;
  status: "waiting" | "playing" | "finished";
  rules: string;
  language: string;
  /** Of this round's word. */
  length: number;
  seconds: number;
  round: number;
  /** How many of its first rounds have their word from a list. */
  list_size: number | null;
  hint: string;
  deadline_at: string | null;
  ended_at: string | null;
  ended_early: boolean;
  closed: boolean;
  host: number | null;
  watcher: number | null;
  word: string | null;
  /** The word as it is properly written. */
  spelling: string | null;
  definition: string | null;
  definition_source: string | null;
  standings: Racer[];
  members: Member[];
  you: number;
  /** The code of your own board in this round. */
  game: string | null;
  now: string;
}

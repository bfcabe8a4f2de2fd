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
}

export interface Race {
  code: string;
  status: "waiting" | "playing" | "finished";
  rules: string;
  language: string;
  length: number;
  seconds: number;
  round: number;
  deadline_at: string | null;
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

/** Levels in any format that minpush reads: text, or the bytes of a file in any common encoding. */
export type Text = string | Uint8Array;

export type Objective = "pushes" | "moves" | "pushes,moves" | "moves,pushes" | "none";

/** A row and a column, from 0. */
export type Cell = [number, number];

export interface Reading {
  /** Another alphabet: wall, floor, goal, box, box on goal, player, player on goal. XSB's is `"# .$*@+"`. */
  symbols?: string;
}

export interface Choice extends Reading {
  /** Which level of the text, from 1. It is needed if there are several. */
  level?: number;
}

export interface Limits {
  /**
   * What to minimise. `none` stops at the first solution. Two keys may go on with counts that break ties:
   * `box-lines`, `box-changes`, `pushing-sessions` and `player-lines`. Default: `pushes`, and `moves` for `grade`.
   */
  minimize?: Objective | `pushes,moves,${string}` | `moves,pushes,${string}`;
  /** Seconds for each level, or `Infinity`. Default: 10, and 1 for a hint; none if there is a work limit. */
  timeLimit?: number;
  /** Counted work for each level, a unit being a nanosecond or two. It gives the same result on any machine. */
  workLimit?: number;
  /** Bytes that a search may hold, up to 1.5 GiB. Default: 1 GiB. */
  memoryLimit?: number;
  /** Other tie-breaks, so that a second call finds other solutions. */
  seed?: number;
  /** Ends the search, and rejects the promise with the signal's reason. */
  signal?: AbortSignal;
}

export interface Start extends Choice {
  /** Starts at the position after these moves. Results count from there. */
  from?: string;
  /** A solution from that position. The result is never worse. `hint` ignores one that does not fit. */
  solution?: string;
}

export interface SolveOptions extends Limits, Start {
  /** Whether to fill in `certificate`. */
  certificate?: boolean;
  /** Called at each better bound or solution, and ten times a second between. */
  onProgress?: (progress: Progress) => void;
}

export interface SolveAllOptions extends Limits, Reading {
  certificate?: boolean;
  /** Called as each level ends. */
  onResult?: (result: Result) => void;
}

export interface Progress {
  /** Of the best solution so far. */
  pushes: number | null;
  moves: number | null;
  solution: string | null;
  lower_bound: number;
  seconds: number;
  nodes: number;
  /** Bytes that the search holds. */
  memory: number;
}

/** A line of `minpush solve --output jsonl`. */
export interface Result {
  file: null;
  level: number;
  title: string | null;
  /** A count is proved only when this is `optimal`. */
  status: "optimal" | "solved" | "unsolvable" | "unknown" | "invalid";
  pushes: number | null;
  /** Pushes included. */
  moves: number | null;
  /** LURD, with capitals for pushes. */
  solution: string | null;
  /** Proved, on the first measure of `minimize`. */
  lower_bound: number | null;
  seconds: number;
  /** Why the level is invalid, or what stopped the search. */
  message: string | null;
  nodes: number;
  minimize: Objective;
  checksum: string | null;
  given_pushes: number | null;
  given_moves: number | null;
  /** The text of the certificate, for `minpush check`. */
  certificate: string | null;
  /** What stopped the search. */
  limit: "time" | "work" | "memory" | "cancelled" | null;
  /** A bug in minpush that left the rest of the result standing, such as a certificate that does not check. */
  fault: string | null;
}

/** The keys of `minpush verify --output jsonl` that apply to moves given directly. */
export interface Verdict {
  level: number;
  title: string | null;
  status: "valid" | "rejected" | "invalid";
  pushes: number | null;
  moves: number | null;
  box_lines: number | null;
  box_changes: number | null;
  pushing_sessions: number | null;
  player_lines: number | null;
  solution: string | null;
  /** The first illegal step, from 1. */
  step: number | null;
  message: string | null;
}

export type Hint =
  | {
      status: "hint";
      /** The box to push. */
      cell: Cell;
      direction: "l" | "u" | "r" | "d";
      /** The walk to the box, and then the push. */
      moves: string;
      /** The whole solution from the position, and its pushes. It starts with `moves`. */
      solution: string;
      pushes: number;
      /** Whether that solution is proved best. */
      optimal: boolean;
    }
  /** Every box is on a goal; it is proved that no solution is left; or a limit came first. */
  | { status: "solved" | "dead" | "unknown" };

/** A number, or the least and the most, with null for an open end. */
export type Band = number | readonly [number | null, number | null];

export interface GenerateOptions {
  /** Default: 1. */
  count?: number;
  /** A side, or columns and rows, with the outer wall. Default: 10. */
  size?: number | readonly [number, number];
  /** Default: 4. */
  boxes?: number;
  /** Where the least pushes must lie. */
  pushes?: Band;
  /** Where the least moves must lie. */
  moves?: Band;
  /** `tight`, the default, walls up the floor that the solution does not need. */
  style?: "tight" | "open";
  /** The same options with the same seed give the same levels. Default: 0. */
  seed?: number;
  /** Counted work without a new level before giving up. */
  workLimit?: number;
  signal?: AbortSignal;
  /** Called as each level is made. */
  onResult?: (level: Generated) => void;
}

/** A line of `minpush generate --to jsonl`. */
export interface Generated {
  /** XSB rows. */
  board: string[];
  /** Equal for levels that differ only by turning, mirroring, outer walls or a walk of the player. */
  id: string;
  /** Proved. */
  least_pushes: number;
  /** Proved, or null where the level is too large for that. */
  least_moves: number | null;
  /** With the least moves if those are proved, and else with the least pushes. */
  solution: string;
  trap: null;
}

export interface GradeOptions extends Limits, Choice {
  /** The research environment whose action numbers and rules apply, as for `minpush grade --environment`. */
  environment?: string;
}

/** An attempt's marks. Steps count from 1, and step 0 is the start of a level that is unsolvable. */
export interface Grade {
  steps: number;
  /** Whether every box is on a goal after the last step. */
  solved: boolean;
  /** The first step after which every box is on a goal. */
  solved_at: number | null;
  /** The steps that were blocked. */
  bumps: number;
  /** The first step after which no solution is left. */
  first_fatal: number | null;
  /** The first step after which the optimum is out of reach. */
  first_waste: number | null;
  /** The cost spent plus the cost to go, less the optimum. It is null once fatal. */
  regret: number | null;
  optimum: number | null;
  /** The least cost that is left after the last step. It is null if the position is dead, or that is not known. */
  cost_to_go: number | null;
  boxes_on_goals: number;
  /** False if a limit left something open: an earlier step may be the first, and null proves nothing. */
  exact: boolean;
}

/** A line of `minpush check --output jsonl`, less `file`. */
export interface Checked {
  status: "optimal" | "bound" | "unsolvable" | "rejected";
  /** No solution has fewer pushes. */
  lower_bound: number | null;
  /** Of the enclosed solution. */
  pushes: number | null;
  /** The XSB rows that all this is true of. */
  board: string[] | null;
  /** The line and the rule that a rejected certificate breaks. */
  message: string | null;
}

export interface PositionOptions extends Choice {
  /** Moves to play first. They can be undone. */
  from?: string;
}

/** A level being played. */
export class Position {
  constructor(text: Text, options?: PositionOptions);
  /**
   * Plays one move, such as `l`, `left` or `ArrowLeft`. It gives the move's letter, a capital for a push, or null if
   * the way is blocked.
   */
  move(direction: string): string | null;
  /** Plays moves, and gives them with capitals for pushes. If one is illegal, it plays none and throws. */
  step(moves: string): string;
  /** Takes back the last move and gives its letter, or null at the start. */
  undo(): string | null;
  /** The moves played, with capitals for pushes. */
  readonly history: string;
  readonly pushes: number;
  /** Pushes included. */
  readonly moves: number;
  readonly player: Cell;
  /** Each box keeps its index. */
  readonly boxes: Cell[];
  readonly goals: Cell[];
  isSolved(): boolean;
  /** Whether a quick check proves that no solution is left. False proves nothing. */
  isDead(): boolean;
  /** The next push, found in a worker and not played. Its solution is remembered, so hints always finish the level. */
  hint(options?: Limits): Promise<Hint>;
  /** The player's shortest walk to a cell, or null if there is none. */
  movesTo(cell: Cell): string | null;
  /** Each cell that a box can be pushed to while the others stay, with the moves. */
  boxRoutes(cell: Cell): { cell: Cell; moves: string }[];
  /** The present board, as XSB rows. */
  toString(): string;
}

/** The text holds no such level, a move is illegal, or an option is wrong. */
export class InputError extends Error {}

/** A bug in minpush. Please report it. */
export class InternalError extends Error {}

/** Solves one level, in a worker. */
export function solve(text: Text, options?: SolveOptions): Promise<Result>;

/** Solves every level in turn, in one worker. */
export function solveAll(text: Text, options?: SolveAllOptions): Promise<Result[]>;

/** The next push, found in a worker. */
export function hint(text: Text, options?: Limits & Start): Promise<Hint>;

/** Makes solvable levels with proved least counts, in a worker. */
export function generate(options?: GenerateOptions): Promise<Generated[]>;

/** Finds where an attempt went wrong, in a worker. It is text, or a list of words, replies or action numbers. */
export function grade(
  text: Text,
  moves: string | Iterable<string | number> | null,
  options?: GradeOptions,
): Promise<Grade>;

/** Verifies a certificate in a worker, trusting only the board in it. */
export function check(certificate: Text, options?: { signal?: AbortSignal }): Promise<Checked>;

/** Replays moves. */
export function verify(text: Text, moves: string, options?: Choice): Verdict;

/**
 * LeetCode 1263: the least pushes that bring the box to the target, or -1 if there is no way.
 *
 * The letters are `#` wall, `.` floor, `S` player, `B` box and `T` target.
 */
export function minPushes(grid: readonly (string | readonly string[])[]): number;

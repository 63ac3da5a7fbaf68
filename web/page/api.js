// All that the page asks of the solver. A board travels as XSB text, and a cell as row * width + column.

import { backend } from "./backend.js";
import { Unreachable } from "./errors.js";
import { Signal } from "./signal.js";

/**
 * @typedef {object} Backend What carries the questions. It fails with a `Refusal`, an `Unreachable`, or the
 *   reason of an aborted signal.
 * @property {string} remedy What the user can do when it cannot be reached.
 * @property {(name: "art" | "levels") => Promise<any>} get
 * @property {(content: Blob | string) => Promise<LevelFile>} read
 * @property {(name: "write" | "check" | "hint" | "blame" | "reach" | "route" | "generate", question: object, signal?: AbortSignal) => Promise<any>} ask
 * @property {(question: SolveQuestion, onReport: (report: Report) => void, signal: AbortSignal) => Promise<void>} solve
 */

/**
 * @typedef {{lurd: string, pushes: number, moves: number}} Solution
 * @typedef {"pushes" | "moves" | "pushes,moves" | "moves,pushes"} Objective
 * @typedef {{board: string, minimize: Objective, seconds: number, moves?: string, certificate?: boolean}} SolveQuestion
 * @typedef {import("../package/types.js").Hint} Hint
 * @typedef {{name: string, header: string[], levels: Entry[], note: string | null}} LevelFile
 */

/**
 * @typedef {object} Entry A level of a file.
 * @property {string} title
 * @property {string} board Empty if there is an error.
 * @property {string | null} error
 * @property {string | null} rows The lines of a board that is not a level, as they were read.
 * @property {string[]} notes
 * @property {Solution | null} solution The stored one with the fewest pushes.
 * @property {Solution | null} solution_for_moves The stored one with the fewest moves, if that is another.
 */

/**
 * One line of a running solve, with a solution only when that is new. The last is the whole result.
 * @typedef {import("../package/types.js").Result} Result
 * @typedef {Pick<Result, "pushes" | "moves" | "solution" | "lower_bound" | "seconds" | "nodes">} Standing
 * @typedef {Standing & Partial<Result> & {memory?: number}} Report
 */

const HINT_SECONDS = 5;
const RETRY_MILLISECONDS = 1000;

/** @type {Signal<boolean>} Whether the solver can be reached, when that changes. */
export const reachable = new Signal();
export const { remedy } = backend;
let isLost = false;

async function awaitReturn() {
  isLost = true;
  reachable.send(false);
  do await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
  while (!(await backend.ask("check", { board: "@$." }).catch(() => null)));
  isLost = false;
  reachable.send(true);
}

/** @type {<T>(answer: Promise<T>) => Promise<T>} */
const watched = (answer) =>
  answer.catch((error) => {
    if (error instanceof Unreachable && !isLost) void awaitReturn();
    throw error;
  });

/** @type {Backend["ask"]} */
const ask = (name, question, signal) => watched(backend.ask(name, question, signal));

/** @returns {Promise<import("./stage/art.js").Art>} */
export const art = () => watched(backend.get("art"));

/** @returns {Promise<LevelFile>} The levels that the page starts with. */
export const startingLevels = () => watched(backend.get("levels"));

/** @type {Backend["read"]} */
export const read = (content) => watched(backend.read(content));

/**
 * A valid level as a SOK file. The file's header and the level's notes are lines of text.
 * @param {{board: string, title: string, header: string, notes: string, moves?: string}} question
 * @returns {Promise<{text: string}>}
 */
export const write = (question) => ask("write", question);

/** @type {Promise<unknown>} */
let lastCheck = Promise.resolve();

/**
 * Checks take turns, and one that is aborted before its turn is never sent: a huge board's takes seconds.
 * @param {string} board
 * @param {AbortSignal} signal
 * @returns {Promise<{dead: boolean}>}
 */
export function check(board, signal) {
  const answer = lastCheck.then(() => signal.aborted || ask("check", { board }));
  lastCheck = answer.catch(() => {});
  return answer.finally(() => signal.throwIfAborted());
}

/** @type {(board: string, signal: AbortSignal) => Promise<Hint>} */
export const hint = (board, signal) => ask("hint", { board, seconds: HINT_SECONDS }, signal);

/**
 * The boxes of a dead position that are dead by themselves, none of them needless. None if that took too long.
 * @type {(board: string, signal: AbortSignal) => Promise<{cells: number[]}>}
 */
export const blame = (board, signal) => ask("blame", { board }, signal);

/** @type {(board: string, from: number, signal: AbortSignal) => Promise<{cells: number[]}>} */
export const reach = (board, from, signal) => ask("reach", { board, from }, signal);

/** @type {(board: string, from: number, to: number, signal: AbortSignal) => Promise<{moves: string | null}>} */
export const route = (board, from, to, signal) => ask("route", { board, from, to }, signal);

/**
 * A square level whose least pushes are at least `pushes`, with a proved best solution for each measure.
 * @param {{side: number, boxes: number, pushes: number, seed: number}} wish
 * @returns {Promise<{board: string, for_pushes: Solution, for_moves: Solution}>}
 */
export const generate = (wish) => ask("generate", wish);

/** @type {Backend["solve"]} Aborting the signal stops the solver. */
export const solve = (question, onReport, signal) => watched(backend.solve(question, onReport, signal));

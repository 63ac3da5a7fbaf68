// The solve under way. All that it finds goes to its board's record, whichever level is on show.

import * as api from "./api.js";
import { Unreachable } from "./errors.js";
import { firstOf, newsOf, standing } from "./rules/record.js";
import { Signal } from "./signal.js";
import * as drafts from "./store/drafts.js";
import { learn, recordOf } from "./store/records.js";

/** @typedef {{seconds: number, lower: number, upper: number | null}} Bounds */

/**
 * @typedef {object} Search
 * @property {import("./rules/level.js").Level} level
 * @property {string} board The level's board, which the editor may change.
 * @property {api.Objective} objective
 * @property {number} since When it began, by `performance.now`.
 * @property {Bounds[]} history One point for each change, and one for the present.
 * @property {api.Report | null} last
 * @property {boolean} wantsCertificate
 * @property {string | null} ending What cut it short, or is missing from its result.
 * @property {Error | null} failure Set if that is more than a limit: it is told whatever else is known.
 */

/** A search began, reported or ended. */
export const changed = new Signal();
/** @type {Signal<Search>} */
export const ended = new Signal();

/** @type {Map<string, Search>} The last search of this visit for each objective and board. */
const searches = new Map();
/** @type {{search: Search, control: AbortController} | null} */
let current = null;

export const running = () => current?.search ?? null;

/** @type {(board: string, objective: api.Objective) => Search | undefined} */
export const lastOn = (board, objective) => searches.get(`${objective} ${board}`);

export const stop = () => current && end(current.search, "stopped");

/**
 * @param {Search} search
 * @param {string | Error | null} ending
 */
function end(search, ending) {
  if (current?.search !== search) return;
  current.control.abort();
  current = null;
  [search.ending, search.failure] = ending instanceof Error ? [ending.message, ending] : [ending, null];
  changed.send();
  ended.send(search);
}

/**
 * @param {Search} search
 * @param {api.Report} report
 */
function take(search, report) {
  const { level, board, objective, history } = search;
  learn(board, newsOf(report, objective));
  if (current?.search !== search) return;
  const { measure, solution, lower = 0 } = standing(recordOf(level), objective);
  const [older, newer] = history.slice(-2);
  if (newer && older.lower === newer.lower && older.upper === newer.upper) history.pop();
  history.push({ seconds: report.seconds, lower, upper: solution?.[measure] ?? null });
  search.last = report;
  if (!report.status) return changed.send();
  const failure = report.fault ?? (search.wantsCertificate && !report.certificate ? report.message : null);
  end(search, failure ? new Error(failure) : (report.message ?? null));
}

/**
 * Solves a level, from its best known solution, in place of any other.
 * @param {import("./rules/level.js").Level} level
 * @param {api.Objective} objective
 * @param {number} seconds
 * @param {boolean} certificate Whether its last report is to have one.
 */
export async function start(level, objective, seconds, certificate = false) {
  stop();
  const { board } = level;
  /** @type {Search} */
  const search = {
    level,
    board,
    objective,
    since: performance.now(),
    history: [],
    last: null,
    wantsCertificate: certificate,
    ending: null,
    failure: null,
  };
  const control = new AbortController();
  current = { search, control };
  searches.set(`${objective} ${board}`, search);
  changed.send();
  const moves = recordOf(level).best[firstOf(objective)]?.lurd;
  try {
    const question = { board, minimize: objective, seconds, moves, certificate };
    await api.solve(question, (report) => take(search, report), control.signal);
  } catch (error) {
    if (error instanceof Error) end(search, error);
  }
  end(search, new Error("internal fault: the solver broke off"));
}

drafts.edited.listen((level) => level === running()?.level && level.board !== running()?.board && stop());

api.reachable.listen((isReachable) => {
  if (!isReachable) return;
  for (const search of searches.values())
    if (search.failure instanceof Unreachable) [search.ending, search.failure] = [null, null];
  changed.send();
});

// What is known about a board: its best solutions, and what is proved. Knowledge is only ever added.

/**
 * @typedef {import("../api.js").Solution} Solution
 * @typedef {import("../api.js").Objective} Objective
 * @typedef {"pushes" | "moves"} Measure
 * @typedef {Partial<Record<Measure, Solution>>} Bests The best solution for each measure.
 */

/**
 * @typedef {object} BoardRecord
 * @property {Bests} best From anywhere: the solver, a file or the player.
 * @property {Bests} own The player's.
 * @property {Partial<Record<Objective, number>>} bounds Proved lower bounds. That of an objective with two measures
 *   is on the second, among the solutions that are best for the first.
 * @property {boolean} unsolvable
 */

/** @type {Measure[]} */
export const MEASURES = ["pushes", "moves"];
/** @type {Objective[]} */
export const OBJECTIVES = ["pushes", "moves", "pushes,moves", "moves,pushes"];

/** @type {BoardRecord} */
export const BLANK = { best: {}, own: {}, bounds: {}, unsolvable: false };

/** @type {(measure: Measure) => Measure} */
export const otherThan = (measure) => (measure === "pushes" ? "moves" : "pushes");

/** @type {(objective: Objective) => Measure} */
export const firstOf = (objective) => (objective.startsWith("moves") ? "moves" : "pushes");

/**
 * The other measure breaks ties, and after that the earlier solution stays.
 * @param {Solution[]} solutions
 */
export function bestsOf(solutions) {
  /** @type {Bests} */
  const bests = {};
  for (const first of MEASURES) {
    const second = otherThan(first);
    const [best] = solutions.toSorted((one, two) => one[first] - two[first] || one[second] - two[second]);
    if (best) bests[first] = best;
  }
  return bests;
}

/**
 * All that two records know. Their order hardly matters, so tabs and searches cannot undo each other's gains.
 * @param {BoardRecord} record
 * @param {Partial<BoardRecord>} news
 * @returns {BoardRecord}
 */
export function merge(record, news) {
  const own = bestsOf([record.own, news.own ?? {}].flatMap(Object.values));
  const best = bestsOf([record.best, news.best ?? {}, own].flatMap(Object.values));
  const bounds = { ...record.bounds };
  for (const objective of OBJECTIVES) {
    const bound = news.bounds?.[objective];
    if (bound !== undefined) bounds[objective] = Math.max(bound, bounds[objective] ?? 0);
  }
  return { best, own, bounds, unsolvable: (record.unsolvable || news.unsolvable === true) && !best.pushes };
}

/**
 * What a report of the solver says about its board.
 * @param {import("../api.js").Report} report
 * @param {Objective} objective
 * @returns {Partial<BoardRecord>}
 */
export function newsOf({ solution: lurd, pushes, moves, lower_bound, status }, objective) {
  const best = typeof lurd === "string" && pushes !== null && moves !== null ? { lurd, pushes, moves } : null;
  const first = firstOf(objective);
  const bounds = { [first]: lower_bound ?? undefined };
  if (status === "optimal" && best && objective !== first) bounds[objective] = best[otherThan(first)];
  return { best: bestsOf(best ? [best] : []), bounds, unsolvable: status === "unsolvable" };
}

/**
 * Where an objective stands. A solution is proved best only by meeting a bound on that same measure.
 * @param {BoardRecord} record
 * @param {Objective} objective
 */
export function standing({ best, bounds }, objective) {
  const measure = firstOf(objective);
  const [solution, lower] = [best[measure], bounds[measure]];
  const isFirstProved = solution !== undefined && solution[measure] === lower;
  const isSecondProved = isFirstProved && solution[otherThan(measure)] === bounds[objective];
  return {
    measure,
    solution,
    lower,
    isFirstProved,
    isProved: objective === measure ? isFirstProved : isSecondProved,
  };
}

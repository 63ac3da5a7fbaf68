// Finds the next push, from the solutions that the page holds or else from the solver.

import * as api from "../api.js";
import { isFault } from "../errors.js";
import { nextPush } from "../rules/plan.js";
import { standing } from "../rules/record.js";
import { recordOf } from "../store/records.js";

/** @typedef {import("../rules/plan.js").Plan} Plan */
/** @typedef {import("../rules/plan.js").NextPush} NextPush */

/** How long the solver gets to better a known solution that is not proved best. */
const PATIENCE_MILLISECONDS = 400;

/** @type {{board: string, plan: Plan} | null} Keeping to one plan stops two unproved hints from undoing each other. */
let last = null;

/**
 * @param {import("../rules/level.js").Level} level
 * @returns {Plan[]} The proved one comes first.
 */
function knownPlans(level) {
  const record = recordOf(level);
  const { solution, isProved } = standing(record, "pushes");
  const solutions = new Set([solution, record.best.moves, ...Object.values(record.own), ...level.solutions]);
  return [...solutions]
    .filter((each) => each !== undefined)
    .map((each) => ({ start: level.board, lurd: each.lurd, optimal: isProved && each === solution }));
}

/**
 * Of the plans that pass through a position, the first with the fewest pushes to go.
 * @param {Plan[]} plans
 * @param {import("../rules/board.js").Board} position
 */
function shortest(plans, position) {
  const ways = plans.flatMap((plan) => {
    const push = nextPush(plan, position);
    return push ? [{ plan, push }] : [];
  });
  return ways.sort((one, two) => one.push.left - two.push.left).at(0);
}

/**
 * @param {import("../rules/level.js").Level} level
 * @param {import("../rules/board.js").Board} position It must not change until the signal is aborted.
 * @param {AbortSignal} signal
 * @returns {Promise<NextPush | "dead" | "unknown">}
 */
export async function findPush(level, position, signal) {
  const followed = last?.board === level.board && nextPush(last.plan, position) ? [last.plan] : [];
  const plans = [...knownPlans(level), ...followed];
  const known = shortest(plans, position);
  if (known && (known.push.optimal || followed.length > 0)) return known.push;

  const start = position.toString();
  const hint = known
    ? await api
        .hint(start, AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MILLISECONDS)]))
        .catch((error) => (isFault(error) ? Promise.reject(error) : null))
    : await api.hint(start, signal);
  signal.throwIfAborted();
  if (hint?.status === "hint") plans.unshift({ start, lurd: hint.solution, optimal: hint.optimal });
  const way = shortest(plans, position);
  if (!way) return hint?.status === "dead" ? "dead" : "unknown";
  last = { board: level.board, plan: way.plan };
  return way.push;
}

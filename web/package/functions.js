// The package's functions. Searches run in workers; what takes linear time runs on the caller's thread.

import { callOf, here } from "./calls.js";
import { compiled } from "./embedded.js";
import { callHere } from "./engine/calls.js";
import { Pool } from "./engine/pool.js";
import { positionClass } from "./position.js";

/** @typedef {import("./engine/calls.js").Call} Call */

/** @param {Call} call */
const atOnce = (call) => JSON.parse(here(() => callHere(call)));

/** @type {(value: unknown) => unknown[] | undefined} A number stands for itself twice. */
const pairOf = (value) =>
  value === undefined
    ? value
    : (Array.isArray(value) ? value : [value, value]).map((end) => (end === Infinity ? null : end));

/**
 * @param {() => import("./engine/pool.js").Thread} spawn
 * @param {number} cores
 * @returns {Omit<typeof import("./types.js"), "InputError" | "InternalError">}
 */
export function functions(spawn, cores) {
  const pool = new Pool(spawn, Math.max(cores, 2));
  /** @type {(call: Call, watch: import("./engine/pool.js").Watch) => Promise<any>} */
  const inWorker = (call, watch) => pool.run(compiled(), call, watch);

  return {
    Position: positionClass(inWorker),

    async solve(text, { signal, onProgress, ...options } = {}) {
      let best = { pushes: null, moves: null, solution: null };
      /** @param {any} report It has a solution only when that is new. */
      function onReport({ pushes, moves, solution, ...rest }) {
        if (solution !== null) best = { pushes, moves, solution };
        onProgress?.({ ...best, ...rest });
      }
      const call = callOf("solve", text, { ...options, wantsProgress: onProgress !== undefined });
      return inWorker(call, { signal, onReport });
    },

    async solveAll(text, { signal, onResult, ...options } = {}) {
      const call = callOf("solveAll", text, { ...options, wantsProgress: onResult !== undefined });
      return inWorker(call, { signal, onReport: onResult });
    },

    hint: async (text, { signal, ...options } = {}) => inWorker(callOf("hint", text, options), { signal }),

    async generate({ signal, onResult, size, pushes, moves, ...options } = {}) {
      const wish = { ...options, size: pairOf(size), pushes: pairOf(pushes), moves: pairOf(moves) };
      return inWorker(callOf("generate", "", wish), { signal, onReport: onResult });
    },

    async grade(text, moves, { signal, ...options } = {}) {
      const attempt = typeof moves === "string" ? [moves] : [...(moves ?? [])].map(String);
      return inWorker(callOf("grade", text, { ...options, attempt }), { signal });
    },

    check: async (certificate, { signal } = {}) => inWorker(callOf("check", certificate, {}), { signal }),

    verify: (text, solution, options = {}) => atOnce(callOf("verify", text, { ...options, solution })),

    minPushes: (grid) =>
      atOnce({
        name: "minPushes",
        content: grid.map((row) => (typeof row === "string" ? row : row.join(""))).join("\n"),
      }),
  };
}

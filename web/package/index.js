// The package's entry for browsers.

import { browserWorker } from "./embedded.js";
import { cores, threadOf } from "./engine/browser.js";
import { functions } from "./functions.js";

/** @type {string | undefined} */
let script;

function spawn() {
  script ??= URL.createObjectURL(new Blob([browserWorker], { type: "text/javascript" }));
  return threadOf(new Worker(script));
}

export { InputError, InternalError } from "./engine/errors.js";
export const { Position, solve, solveAll, hint, generate, grade, check, verify, minPushes } = functions(
  spawn,
  cores,
);

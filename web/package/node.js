// The package's entry for Node.js.

import { nodeWorker } from "./embedded.js";
import { cores, spawn } from "./engine/node.js";
import { functions } from "./functions.js";

export { InputError, InternalError } from "./engine/errors.js";
export const { Position, solve, solveAll, hint, generate, grade, check, verify, minPushes } = functions(
  () => spawn(nodeWorker),
  cores,
);

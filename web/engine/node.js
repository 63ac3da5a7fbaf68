// Workers, in Node.js.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

export const cores = availableParallelism();

/**
 * @param {string} script
 * @returns {import("./pool.js").Thread}
 */
export function spawn(script) {
  // The process's own flags, such as --input-type, may not suit a worker.
  const worker = new Worker(script, { eval: true, execArgv: [] });
  /** @type {((news: import("./pool.js").News) => void) | null} */
  let listener = null;
  worker.on("message", (reply) => listener?.(reply));
  worker.on("error", (error) => listener?.({ fault: `internal fault: ${error}` }));
  return {
    post: (message) => worker.postMessage(message),
    listen(next) {
      listener = next;
      if (next) worker.ref();
      else worker.unref();
    },
    end: () => void worker.terminate(),
  };
}

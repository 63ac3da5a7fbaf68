// The back end of the static site: the solver as WebAssembly, in workers.

import { threadOf } from "./engine/browser.js";
import { InputError, LoadError } from "./engine/errors.js";
import { Pool } from "./engine/pool.js";
import { Refusal, Unreachable } from "./errors.js";

/** Compiled from bytes, since a plain file server may not know the media type that streaming needs. */
async function compile() {
  const response = await fetch("engine/minpush_bg.wasm").catch(() => null);
  const bytes = response?.ok && (await response.arrayBuffer().catch(() => null));
  if (!bytes) throw new LoadError("minpush's module could not be loaded");
  return WebAssembly.compile(bytes);
}

const spawn = () => threadOf(new Worker("engine/browser-worker.js", { type: "module" }));

/** A solve, a hint, a check and a question about a box can all be under way at once. */
const pool = new Pool(spawn, 4);
/** As much as `minpush serve` takes. */
const MOST_BYTES = 16 * 2 ** 20;

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

/** @type {(name: string, call: Omit<import("./engine/calls.js").Call, "name">, watch?: import("./engine/pool.js").Watch) => Promise<any>} */
async function run(name, call, watch) {
  try {
    return await pool.run(await (compiled ??= compile()), { name: `page/${name}`, ...call }, watch);
  } catch (error) {
    if (error instanceof InputError) throw new Refusal(error.message);
    if (!(error instanceof LoadError)) throw error;
    compiled = null;
    throw new Unreachable(error.message);
  }
}

/** @type {import("./api.js").Backend} */
export const backend = {
  remedy: "Go online once",

  // These are files, so that the page shows before the module has come.
  async get(name) {
    const response = await fetch(`${name}.json`).catch(() => null);
    if (!response?.ok) throw new Unreachable("minpush does not answer");
    return response.json();
  },

  async read(file) {
    const blob = new Blob([file]);
    if (blob.size > MOST_BYTES) throw new Refusal("the page takes up to 16 MiB at once");
    return run("read", { content: new Uint8Array(await blob.arrayBuffer()) });
  },

  ask: (name, question, signal) => run(name, { json: JSON.stringify(question) }, { signal }),

  solve: async (question, onReport, signal) =>
    onReport(await run("solve", { json: JSON.stringify(question) }, { signal, onReport })),
};

// Browsers allow this only over HTTPS and on localhost. Elsewhere the site works, but not offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});

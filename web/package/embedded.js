// The module and the workers' scripts, as text that web/assemble.js fills in. So no bundler has to find a second
// file, and nothing is awaited at import.

import { inflateSync } from "fflate/browser";

/* global BUILT */
export const { browserWorker, nodeWorker } = BUILT.workers;

/** @type {WebAssembly.Module | null} */
let module = null;

/** The module is kept deflated, since base 64 would keep a server's gzip from working on it. */
export function compiled() {
  if (module) return module;
  const letters = atob(BUILT.module);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  return (module = new WebAssembly.Module(inflateSync(bytes)));
}

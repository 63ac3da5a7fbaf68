// Calls into the module on this thread, and a worker's side of the pool.

import { InputError, InternalError } from "./errors.js";
import * as bindings from "./minpush.js";

/**
 * @typedef {object} Call
 * @property {string} name
 * @property {string} [json] Its arguments.
 * @property {string | Uint8Array} [content] The text or the bytes of a file.
 * @typedef {{report: string} | {answer: string, bytes: number} | {refusal: string} | {fault: string}} Reply
 */

/** @type {(module: WebAssembly.Module) => {memory: WebAssembly.Memory}} Only the first call does anything. */
export const start = (module) => /** @type {any} */ (bindings.initSync({ module }));

/** @param {string | Uint8Array} content */
export const bytesOf = (content) =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;

/** @type {<T>(work: () => T) => T} Turns the module's refusals and traps into errors. */
export function guarded(work) {
  try {
    return work();
  } catch (error) {
    if (typeof error === "string") throw new InputError(error);
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    throw new InternalError(`internal fault: ${bindings.takePanic() || error.message}`);
  }
}

/**
 * @param {Call} call
 * @param {(json: string) => void} report
 * @returns {string} JSON.
 */
export function callHere({ name, json = "{}", content = "" }, report = () => {}) {
  return guarded(() => bindings.call(name, json, bytesOf(content), { report }));
}

/**
 * @param {{module: WebAssembly.Module, call: Call}} message
 * @param {(reply: Reply) => void} reply
 */
export function respond({ module, call }, reply) {
  try {
    const { memory } = start(module);
    const answer = callHere(call, (report) => reply({ report }));
    reply({ answer, bytes: memory.buffer.byteLength });
  } catch (error) {
    if (error instanceof InputError) reply({ refusal: error.message });
    else reply({ fault: error instanceof InternalError ? error.message : `internal fault: ${error}` });
  }
}

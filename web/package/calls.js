// Arguments into calls, and calls on the caller's thread.

import { compiled } from "./embedded.js";
import { guarded, start } from "./engine/calls.js";
import { InputError } from "./engine/errors.js";

/**
 * @param {string} name
 * @param {import("./types.js").Text} content
 * @param {object} options
 */
export function callOf(name, content, options) {
  if (typeof content !== "string" && !(content instanceof Uint8Array))
    throw new TypeError("the text must be a string or a Uint8Array");
  const json = JSON.stringify(options, (key, value) => {
    if (Number.isNaN(value)) throw new InputError(`${key} is not a number`);
    // JSON has no infinity, and would make it null.
    return value === Infinity ? 1e30 : value;
  });
  return { name, content, json };
}

/** @type {<T>(work: () => T) => T} Uses the module on this thread. */
export function here(work) {
  start(compiled());
  return guarded(work);
}

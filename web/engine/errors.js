/** A request was turned down, and the message says why. */
export class InputError extends Error {
  name = "InputError";
}

/** The module or a worker's script could not be loaded. */
export class LoadError extends Error {
  name = "LoadError";
}

/** A bug in minpush. */
export class InternalError extends Error {
  name = "InternalError";
}

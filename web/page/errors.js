// The two ways in which a question to the solver fails that are no fault of the page.

/** The question was turned down, and the message says why. */
export class Refusal extends Error {}

/** The solver cannot be reached. */
export class Unreachable extends Error {}

/**
 * Whether a question failed for neither of those causes, and was not given up either. That must be shown.
 * @param {unknown} error
 */
export const isFault = (error) => ![Refusal, Unreachable, DOMException].some((kind) => error instanceof kind);

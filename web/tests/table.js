// The table of results that every front end must give.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const CASES = JSON.parse(
  readFileSync(new URL("../../tests/data/results.json", import.meta.url), "utf8"),
);

/** Compares a call's whole result with its case, less what differs from run to run. */
export async function agrees({ name, expected, error }, call) {
  if (error)
    return assert.rejects(
      async () => call(),
      ({ message }) => message.includes(error),
      name,
    );
  const result = await call();
  for (const key of ["seconds", "nodes"]) if (typeof result[key] === "number") result[key] = 0;
  if (result.certificate) result.certificate = result.certificate.trimEnd().split("\n").at(-1);
  if (expected.lower_bound === "any" && typeof result.lower_bound === "number") result.lower_bound = "any";
  assert.deepEqual(result, expected, name);
}

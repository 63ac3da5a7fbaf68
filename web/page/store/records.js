// The solutions and proofs of every board. They are kept by board, so they follow a level into any file.

import { BLANK, bestsOf, merge } from "../rules/record.js";
import { Signal } from "../signal.js";
import { Table } from "./database.js";
import { save } from "./unsaved.js";

/** @typedef {import("../rules/record.js").BoardRecord} BoardRecord */
/** @typedef {import("../rules/level.js").Level} Level */

/** @type {Signal<string>} The board that more is known about. */
export const changed = new Signal();

/** @type {Table<BoardRecord>} */
const table = new Table("records", async (board) => add(board, (await table.get(board)) ?? BLANK), merge);
/** @type {Map<string, BoardRecord>} */
const records = new Map();
await table.recover();
for (const [board, record] of await table.all()) add(board, record);

/**
 * Returns the board's new record, or null if the news is none.
 * @param {string} board
 * @param {Partial<BoardRecord>} news
 */
function add(board, news) {
  const old = records.get(board) ?? BLANK;
  const record = merge(old, news);
  if (JSON.stringify(record) === JSON.stringify(old)) return null;
  records.set(board, record);
  changed.send(board);
  return record;
}

/**
 * @param {string} board
 * @param {Partial<BoardRecord>} news
 */
export function learn(board, news) {
  const record = add(board, news);
  if (!record) return;
  void save(`record ${board}`, "solutions", () => table.put(board, record));
}

/** @param {string} board */
export const has = (board) => records.has(board);

/**
 * What is known about a level, with the solutions of its file.
 * @param {Level} level
 */
export const recordOf = ({ board, solutions }) =>
  merge(records.get(board) ?? BLANK, { best: bestsOf(solutions) });

/**
 * The chosen solution of a level or, if it has no such one, the best.
 * @param {Level} level
 * @param {import("../state.js").Choice} choice
 */
export function solutionOf(level, { whose, measure }) {
  const record = recordOf(level);
  return record[whose][measure] ?? record.best[measure];
}

/** @param {string} board */
export const isWon = (board) => records.get(board)?.own.pushes !== undefined;

// The game in hand on every board. All tabs share it, so one that is left behind cannot overwrite it.

import { Signal } from "../signal.js";
import { Table } from "./database.js";
import { save } from "./unsaved.js";

/** @typedef {import("../rules/playthrough.js").Attempt} Attempt */

/** @type {Signal<{board: string, isForeign: boolean}>} */
export const changed = new Signal();

/** @type {Table<Attempt[]>} */
const table = new Table("games", async (board) => {
  const before = games.get(board);
  const stored = (await table.get(board)) ?? [];
  // A move made here meanwhile is the later write.
  if (games.get(board) !== before) return;
  games.set(board, stored);
  changed.send({ board, isForeign: true });
});
/** @type {Map<string, Attempt[]>} */
const games = new Map();
await table.recover();
for (const [board, attempts] of await table.all()) games.set(board, attempts);

/** @param {string} board */
export const attemptsOn = (board) => games.get(board) ?? [];

/**
 * Only the user's own action may call this: a write of any other origin could undo another tab's.
 * @param {string} board
 * @param {Attempt[]} attempts
 */
export function keep(board, attempts) {
  games.set(board, attempts);
  changed.send({ board, isForeign: false });
  void save(`game ${board}`, "games", () => table.put(board, attempts));
}

/**
 * Notes a dead end on the stored attempts that have these moves, and changes no moves.
 * @param {string} board
 * @param {Attempt} attempt
 */
export function markDead(board, { moves, dead }) {
  /** @param {Attempt[]} attempts */
  const mark = (attempts) => attempts.map((each) => (each.moves === moves ? { ...each, dead } : each));
  // In place, since it is no later write than one that is being read.
  Object.assign(attemptsOn(board), mark(attemptsOn(board)));
  void table.amend(board, mark);
}

// What the editor does to a board: read it from loose text, and paint it.

import { Board, PLAYER } from "./board.js";

/** @typedef {import("./board.js").Place} Place */
/** @typedef {{flag: number, keeps: number}} Brush `keeps` are the flags that may share a cell with it. */

/** The largest board that the solver takes from the page. */
export const MAX_CELLS = 250_000;
const TAB_STOP = 8;
/** @type {Record<string, string>} */
const LETTERS = { p: "@", P: "+", b: "$", B: "*" };

/**
 * Writes out run lengths such as `3#` and `2(#-)`. Gives null past the size of any board.
 * @param {string} text
 */
function expand(text) {
  const groups = [{ times: 1, text: "" }];
  for (const [, digits, symbol] of text.matchAll(/(\d*)(\D|$)/gu)) {
    // A number with nothing to repeat is a stray symbol.
    const isStray = digits !== "" && ["", "\n", ")"].includes(symbol);
    let run = isStray ? { times: 1, text: ` ${symbol}` } : { times: Number(digits || 1), text: symbol };
    if (symbol === "(") groups.push({ times: run.times, text: "" });
    else {
      if (symbol === ")" && groups.length > 1) run = groups.pop() ?? run;
      const group = groups[groups.length - 1];
      if (!(group.text.length + run.times * run.text.length <= 2 * MAX_CELLS)) return null;
      group.text += run.text.repeat(run.times);
    }
  }
  return groups.map((group) => group.text).join(" ");
}

/** @type {(before: string, after: string) => string} */
const pastTab = (before, after) => before + " ".repeat(TAB_STOP - (before.length % TAB_STOP)) + after;

/**
 * A board from rows as people write them, valid or not; null if it is too large. Foreign symbols become floor.
 * @param {string} text
 */
export function fromText(text) {
  const rows = expand(text.replace(/\n$/, ""))
    ?.replace(/[pPbB]/g, (letter) => LETTERS[letter])
    .split(/[\n|]/)
    .map((row) => row.split("\t").reduce(pastTab));
  if (!rows || rows.some((row) => row.length * rows.length > MAX_CELLS)) return null;
  return new Board(`${rows.join("\n")}\n`).toString();
}

/**
 * Why typed text is no board, or null if each of its symbols has a meaning. The letters for pieces count only
 * in a board that is written in them, so that the start of a word makes no piece.
 * @param {string} text
 */
export function objectionTo(text) {
  const isLettered = /p/i.test(text) && /b/i.test(text) && text.includes("#") && !/[@+$*]/.test(text);
  const rows = (isLettered ? text.replace(/[pb]/gi, " ") : text).split("\n");
  for (const [index, row] of rows.entries()) {
    const found = row.match(/[^\s\d#@+$*._|()-]+|\d+$/u);
    if (found) return `“${[...found[0]].slice(0, 20).join("")}” in row ${index + 1} is no part of a board`;
  }
  return null;
}

/**
 * The places on a straight line, without its start and without gaps.
 * @param {Place} from
 * @param {Place} to
 * @returns {Place[]}
 */
export function line(from, to) {
  const [right, down] = [to.column - from.column, to.row - from.row];
  const length = Math.max(Math.abs(right), Math.abs(down));
  return Array.from({ length }, (_, index) => ({
    column: from.column + Math.round((right * (index + 1)) / length),
    row: from.row + Math.round((down * (index + 1)) / length),
  }));
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {Brush} brush
 * @param {boolean} erases
 */
export function paint(board, cell, { flag, keeps }, erases) {
  if (cell < 0) return;
  if (flag === PLAYER) board.cells = board.cells.map((flags) => flags & ~PLAYER);
  board.cells[cell] = erases ? board.cells[cell] & ~flag : (board.cells[cell] & keeps) | flag;
}

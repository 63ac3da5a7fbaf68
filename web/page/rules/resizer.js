// Changes the size of one level's board, and remembers the cells that this cuts off.

import { Board } from "./board.js";

/** @param {string[]} rows */
function isFramed(rows) {
  const edges = [rows[0], rows[rows.length - 1], ...rows.map((row) => row[0] + row.slice(-1))];
  return edges.every((edge) => /^#+$/.test(edge));
}

export class Resizer {
  /** @type {Map<string, string>} Symbols by column and row. */
  #cutOff = new Map();
  /** The last result. A cut may make a board look framed that is not. */
  #last = { text: "", isFramed: false };

  /**
   * The board at another size, and whether anything but floor was cut off. A frame of wall moves with the edge.
   * @param {string} text
   * @param {number} columns
   * @param {number} rows
   */
  resize(text, columns, rows) {
    const board = new Board(text);
    const old = board.toString().split("\n", board.height);
    const framed = text === this.#last.text ? this.#last.isFramed : isFramed(old);
    const frame = Number(framed);

    let cuts = false;
    for (let row = frame; row < board.height - frame; row += 1) {
      for (let column = frame; column < board.width - frame; column += 1) {
        if (column < columns - frame && row < rows - frame) continue;
        this.#cutOff.set(`${column} ${row}`, old[row][column]);
        cuts ||= old[row][column] !== " ";
      }
    }

    /** @type {(column: number, row: number) => string} */
    const symbol = (column, row) => {
      if (framed && (column === 0 || row === 0 || column === columns - 1 || row === rows - 1)) return "#";
      if (column < board.width - frame && row < board.height - frame) return old[row][column];
      const back = this.#cutOff.get(`${column} ${row}`) ?? " ";
      return board.player < 0 ? back : back.replace("@", " ").replace("+", ".");
    };
    const line = (/** @type {number} */ row) =>
      Array.from({ length: columns }, (_, column) => symbol(column, row)).join("");
    this.#last = {
      text: Array.from({ length: rows }, (_, row) => `${line(row)}\n`).join(""),
      isFramed: framed,
    };
    return { text: this.#last.text, cuts };
  }
}

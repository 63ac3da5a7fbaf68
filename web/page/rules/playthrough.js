// A player's game on one board, with what undo needs: its actions, and the attempts given up by a restart.

import { Game } from "./board.js";

/**
 * @typedef {object} Attempt
 * @property {string} moves
 * @property {number[]} actions The number of moves before each action.
 * @property {number | null} dead The number of pushes after which there is proved to be no solution.
 */

const KEPT_ATTEMPTS = 5;

export class Playthrough extends Game {
  /** @type {Attempt[]} */
  #earlier;
  /** @type {number[]} */
  #actions = [];
  /** @type {number | null} Counted in pushes, since walking neither kills a position nor revives it. */
  dead = null;

  /**
   * @param {string} start
   * @param {Attempt[]} attempts As `attempts` gave them.
   */
  constructor(start, attempts = []) {
    super(start);
    this.start = start;
    this.#earlier = [...attempts];
    this.#resumeEarlier();
  }

  /** @returns {Attempt} */
  attempt() {
    return { moves: this.history.join(""), actions: [...this.#actions], dead: this.dead };
  }

  /** @returns {Attempt[]} The present one comes last. */
  attempts() {
    return [...this.#earlier, this.attempt()];
  }

  /** Whether the next undo takes back a restart. */
  isRestarted() {
    return this.history.length === 0 && this.#earlier.length > 0;
  }

  /**
   * Plays moves until one is illegal or the level is solved. Returns the last that was played, or "".
   * @param {string} moves
   * @param {boolean} continues Whether they belong to the action before them.
   */
  play(moves, continues) {
    const before = this.history.length;
    for (const letter of moves) if (this.board.isSolved() || !this.step(letter)) break;
    if (this.history.length === before) return "";
    if (!continues) this.#actions.push(before);
    return this.history[this.history.length - 1];
  }

  undo() {
    if (this.isRestarted()) this.#resumeEarlier();
    else this.#goBack(this.#actions.pop() ?? 0);
  }

  restart() {
    if (this.history.length === 0) return;
    this.#earlier = this.attempts().slice(-KEPT_ATTEMPTS);
    this.#actions = [];
    this.#goBack(0);
  }

  /** @param {number} pushes After how many of the game's pushes it was proved dead. */
  markDead(pushes) {
    this.dead = Math.min(this.dead ?? pushes, pushes);
  }

  /** @returns {import("../api.js").Solution | null} */
  solution() {
    if (!this.board.isSolved() || this.pushes === 0) return null;
    return { lurd: this.history.join(""), pushes: this.pushes, moves: this.history.length };
  }

  /** @param {number} moves */
  #goBack(moves) {
    this.rewind(moves);
    if (this.dead !== null && this.dead > this.pushes) this.dead = null;
  }

  #resumeEarlier() {
    const attempt = this.#earlier.pop();
    if (!attempt) return;
    for (const letter of attempt.moves) this.step(letter);
    [this.#actions, this.dead] = [[...attempt.actions], attempt.dead];
  }
}

// A level being played. Moves are made on the caller's thread, and hints are found in a worker.

import { callOf, here } from "./calls.js";
import { bytesOf } from "./engine/calls.js";
import { Game } from "./engine/minpush.js";

/** @typedef {import("./types.js").Cell} Cell */

/**
 * @param {(call: import("./engine/calls.js").Call, watch: import("./engine/pool.js").Watch) => Promise<any>} inWorker
 * @returns {typeof import("./types.js").Position}
 */
export const positionClass = (inWorker) =>
  class Position {
    #game;
    /** @type {[string, string] | undefined} The history at the last hint, and that hint's solution. */
    #followed;

    /**
     * @param {import("./types.js").Text} text
     * @param {import("./types.js").PositionOptions} options
     */
    constructor(text, options = {}) {
      const { json, content } = callOf("", text, options);
      this.#game = here(() => new Game(json, bytesOf(content)));
    }

    /** @type {(name: string, text?: string) => any} */
    #ask(name, text = "") {
      if (typeof text !== "string") throw new TypeError("moves must be a string");
      return JSON.parse(here(() => this.#game.ask(name, text)));
    }

    /** @param {string} direction */
    move(direction) {
      return this.#ask("move", String(direction).replace(/^Arrow/, ""));
    }

    /** @param {string} moves */
    step(moves) {
      return this.#ask("step", moves);
    }

    undo() {
      return this.#ask("undo");
    }

    get history() {
      return this.#ask("history");
    }

    get pushes() {
      return this.#ask("pushes");
    }

    get moves() {
      return this.#ask("moves");
    }

    get player() {
      return this.#ask("player");
    }

    get boxes() {
      return this.#ask("boxes");
    }

    get goals() {
      return this.#ask("goals");
    }

    isSolved() {
      return this.#ask("isSolved");
    }

    isDead() {
      return this.#ask("isDead");
    }

    /** @param {Cell} cell */
    movesTo(cell) {
      return this.#ask("movesTo", JSON.stringify(cell));
    }

    /** @param {Cell} cell */
    boxRoutes(cell) {
      return this.#ask("boxRoutes", JSON.stringify(cell));
    }

    toString() {
      return this.#ask("board");
    }

    /** @param {import("./types.js").Limits} options */
    async hint({ signal, ...options } = {}) {
      const from = this.history;
      const call = callOf("positionHint", this.#ask("start"), { ...options, from, followed: this.#followed });
      const hint = await inWorker(call, { signal });
      if (hint.status === "hint") this.#followed = [from, hint.solution];
      return hint;
    }
  };

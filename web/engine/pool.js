// Workers that each run one call at a time. A call is cancelled by ending its worker, which needs no shared memory.

import { InputError, InternalError, LoadError } from "./errors.js";

/**
 * @typedef {import("./calls.js").Call} Call
 * @typedef {import("./calls.js").Reply | {lost: string}} News
 * @typedef {{signal?: AbortSignal, onReport?: (report: any) => void}} Watch
 */

/**
 * @typedef {object} Thread A worker.
 * @property {(message: {module: WebAssembly.Module, call: Call}) => void} post
 * @property {(listener: ((news: News) => void) | null) => void} listen Without a listener it keeps no process alive.
 * @property {() => void} end
 */

/** A module's memory never shrinks, so a worker that has grown past this is not used again. */
const MOST_IDLE_BYTES = 64 * 2 ** 20;

export class Pool {
  /** @type {Thread[]} */
  #idle = [];
  /** @type {Set<() => void>} The calls that wait for a turn, oldest first. */
  #waiting = new Set();
  #spawn;
  #turns;

  /**
   * @param {() => Thread} spawn
   * @param {number} size The most calls that run at once.
   */
  constructor(spawn, size) {
    this.#spawn = spawn;
    this.#turns = size;
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Call} call
   * @param {Watch} watch
   * @returns {Promise<any>}
   */
  async run(module, call, { signal, onReport } = {}) {
    await this.#takeTurn(signal);
    /** @type {Thread | undefined} */
    let thread;
    let [isReusable, abort] = [false, () => {}];
    try {
      return await new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        signal?.addEventListener("abort", (abort = () => reject(signal.reason)));
        thread = this.#idle.pop() ?? this.#spawn();
        thread.listen((news) => {
          try {
            if ("report" in news) return onReport?.(JSON.parse(news.report));
            isReusable = "refusal" in news || ("answer" in news && news.bytes <= MOST_IDLE_BYTES);
            resolve(answerIn(news));
          } catch (error) {
            reject(error);
          }
        });
        thread.post({ module, call });
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      thread?.listen(null);
      if (thread && isReusable) this.#idle.push(thread);
      else thread?.end();
      this.#passTurn();
    }
  }

  /** @param {AbortSignal} [signal] */
  async #takeTurn(signal) {
    signal?.throwIfAborted();
    if (this.#turns > 0) return void (this.#turns -= 1);
    await new Promise((resolve, reject) => {
      const leave = () => this.#waiting.delete(go) && reject(signal?.reason);
      const go = () => resolve(signal?.removeEventListener("abort", leave));
      signal?.addEventListener("abort", leave);
      this.#waiting.add(go);
    });
  }

  #passTurn() {
    const [go] = this.#waiting;
    if (this.#waiting.delete(go)) go();
    else this.#turns += 1;
  }
}

/** @param {Exclude<News, {report: string}>} news */
function answerIn(news) {
  if ("answer" in news) return JSON.parse(news.answer);
  if ("refusal" in news) throw new InputError(news.refusal);
  throw "lost" in news ? new LoadError(news.lost) : new InternalError(news.fault);
}

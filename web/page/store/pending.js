// A write-ahead log for the database. Its writes wait in a queue that a reload empties, while local storage
// takes a write at once.

/** A longer value would crowd out the user's levels. */
const LONGEST_NOTE = 500_000;

/**
 * The values that are on their way to one table.
 * @template T
 */
export class Pending {
  #prefix;

  /** @param {string} table */
  constructor(table) {
    this.#prefix = `minpush pending ${table} `;
  }

  keys() {
    try {
      const own = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return own.map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }

  /** @type {(key: string) => T | undefined} */
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(this.#prefix + key) ?? "");
    } catch {
      return undefined;
    }
  }

  /**
   * Returns whether there was room. If not, the older value is dropped, lest it come back over this one.
   * @type {(key: string, value: T) => boolean}
   */
  note(key, value) {
    try {
      localStorage.removeItem(this.#prefix + key);
      const text = JSON.stringify(value);
      if (key.length + text.length > LONGEST_NOTE) return false;
      localStorage.setItem(this.#prefix + key, text);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * Drops a value that has arrived, unless a later one has taken its place.
   * @type {(key: string, value: T | undefined) => void}
   */
  settle(key, value) {
    const noted = this.get(key);
    if (noted !== undefined && JSON.stringify(noted) === JSON.stringify(value))
      localStorage.removeItem(this.#prefix + key);
  }
}

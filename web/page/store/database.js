// The browser's IndexedDB, which has room for large files and transactions that hold across tabs.

import { Pending } from "./pending.js";

const NAME = "minpush";
const VERSION = 1;
const TABLES = /** @type {const} */ (["records", "games", "files"]);

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => TABLES.forEach((name) => request.result.createObjectStore(name));
  const database = await result(request);
  // A later release in another tab may need to upgrade it, or the user may clear it.
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = null;
  };
  return database;
}

/**
 * Values by key. A write rejects if the browser refuses it, and other tabs hear of each that succeeds.
 * @template T
 */
export class Table {
  #name;
  #tabs;
  #combine;
  /** @type {Pending<T>} */
  #pending;

  /**
   * @param {(typeof TABLES)[number]} name
   * @param {(key: string) => unknown} onForeignChange
   * @param {(old: T, value: T) => T} [combine] What a write makes of the old value, if it does not replace it.
   */
  constructor(name, onForeignChange, combine) {
    this.#name = name;
    this.#combine = combine;
    this.#pending = new Pending(name);
    this.#tabs = new BroadcastChannel(`${NAME} ${name}`);
    this.#tabs.onmessage = ({ data }) => onForeignChange(data);
  }

  /** Finishes the writes that a closed page left. One that fails again waits for the next visit. */
  recover = () =>
    Promise.allSettled(this.#pending.keys().map((key) => this.#store(key, () => this.#pending.get(key))));

  /** @type {(key: string) => Promise<T | undefined>} */
  get = (key) => this.#read((store) => result(store.get(key)), undefined);

  /** @returns {Promise<string[]>} */
  keys = () => this.#read(async (store) => (await result(store.getAllKeys())).map(String), []);

  /** @returns {Promise<Map<string, T>>} */
  all = () =>
    this.#read(async (store) => {
      const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      return new Map(keys.map((key, index) => [String(key), values[index]]));
    }, new Map());

  /**
   * The write outlives a page that closes right after this call, or else the page asks before it closes.
   * @type {(key: string, value: T) => Promise<void>}
   */
  async put(key, value) {
    const whole = this.#over(this.#pending.get(key), value);
    const hold = (/** @type {Event} */ event) => event.preventDefault();
    if (!this.#pending.note(key, whole)) addEventListener("beforeunload", hold);
    await this.#store(key, () => whole).finally(() => removeEventListener("beforeunload", hold));
  }

  /**
   * Changes the stored value with no other write in between, and tells no other tab. The change may be lost, so
   * it is for what the page can work out again.
   * @type {(key: string, change: (old: T) => T) => Promise<void>}
   */
  amend = (key, change) =>
    this.#write((store) => {
      const old = store.get(key);
      old.onsuccess = () => old.result !== undefined && store.put(change(old.result), key);
    }).catch(() => {});

  /** @param {string} key */
  async delete(key) {
    this.#pending.settle(key, this.#pending.get(key));
    await this.#write((store) => store.delete(key));
    this.#tabs.postMessage(key);
  }

  /** @type {(old: T | undefined, value: T) => T} */
  #over = (old, value) => (old !== undefined && this.#combine ? this.#combine(old, value) : value);

  /**
   * @param {string} key
   * @param {() => T | undefined} latest Asked once the earlier writes of all tabs are done.
   */
  async #store(key, latest) {
    /** @type {T | undefined} */
    let value;
    await this.#write((store) => {
      const old = store.get(key);
      old.onsuccess = () => (value = latest()) !== undefined && store.put(this.#over(old.result, value), key);
    });
    this.#pending.settle(key, value);
    this.#tabs.postMessage(key);
  }

  /** @param {IDBTransactionMode} mode */
  async #open(mode) {
    try {
      const database = await (connection ??= connect());
      return database.transaction(this.#name, mode).objectStore(this.#name);
    } catch (error) {
      connection = null;
      throw error;
    }
  }

  /**
   * Storage that cannot be read holds nothing. The user is told at the first write.
   * @template R
   * @param {(store: IDBObjectStore) => Promise<R>} work
   * @param {R} nothing
   */
  #read(work, nothing) {
    return this.#open("readonly")
      .then(work)
      .catch(() => nothing);
  }

  /** @param {(store: IDBObjectStore) => unknown} work */
  async #write(work) {
    const store = await this.#open("readwrite");
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error);
      work(store);
    });
  }
}

// The collections: the one that the page starts with, and those that the user opened, which are kept until closed.

import * as api from "../api.js";
import { collectionOf } from "../rules/level.js";
import { Signal } from "../signal.js";
import { Table } from "./database.js";
import * as unsaved from "./unsaved.js";

/** @typedef {import("../rules/level.js").Collection} Collection */

/** A collection was opened or closed. */
export const listed = new Signal();

/** @type {Table<api.LevelFile>} */
const table = new Table("files", async (key) => {
  if ((await table.keys()).includes(key)) known.set(key, null);
  else known.delete(key);
  listed.send();
});
/** @type {Map<string, Collection | null>} By key. One may be large, so it is null until it is asked for. */
const known = new Map();
await table.recover();
for (const key of await table.keys()) known.set(key, null);

const served = await api.startingLevels();
export const starting = collectionOf("", served);
/** Why the starting file was not read to its end. */
export const startingNote = served.note;

export const keys = () => [...known.keys()];

/**
 * @param {string} key
 * @returns {Promise<Collection | null>}
 */
export async function get(key) {
  if (key === starting.key) return starting;
  const file = known.get(key) === null && (await table.get(key));
  if (file) known.set(key, collectionOf(key, file));
  return known.get(key) ?? null;
}

/** @param {Collection} collection */
const contentOf = ({ header, levels }) =>
  JSON.stringify([header, levels], (key, value) => (key === "source" ? undefined : value));

/**
 * Keeps a file under its name. Another file of that name is not replaced: the new one gets a number.
 * @param {api.LevelFile} file
 */
export async function add(file) {
  for (let copy = 1; ; copy += 1) {
    const key = copy === 1 ? file.name : `${file.name} (${copy})`;
    const [collection, namesake] = [collectionOf(key, file), await get(key)];
    if (namesake && contentOf(namesake) === contentOf(collection)) return namesake;
    if (namesake) continue;
    known.set(key, collection);
    listed.send();
    void unsaved.save(`file ${key}`, `“${key}”`, () => table.put(key, file));
    return collection;
  }
}

/**
 * Returns the file, if storage had it.
 * @param {string} key
 */
export async function remove(key) {
  known.delete(key);
  listed.send();
  unsaved.forget(`file ${key}`);
  const file = await table.get(key);
  // Storage that refuses this has not taken the file either.
  await table.delete(key).catch((error) => file && Promise.reject(error));
  // It may have made room.
  await unsaved.retry();
  return file;
}

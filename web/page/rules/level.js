// Levels and collections as the page holds them, and their names and notes.

import { fromText } from "./sketch.js";

/**
 * @typedef {object} Level
 * @property {string} title
 * @property {string} board Empty if its file gave no rows that the page can draw.
 * @property {string[]} notes Free text, and lines such as `Author: Ann`.
 * @property {import("../api.js").Solution[]} solutions Those stored in its file.
 * @property {string | null} error Why its file's board is not a level.
 * @property {string} [misread] Why the text that a level of the user's came from was no level, until it is edited.
 * @property {string} [draft] The storage key of a level of the user's own.
 * @property {{collection: Collection, number: number}} [source] Where a level of a file stands, counted from 1.
 */

/**
 * @typedef {object} Collection
 * @property {string} key The name under which the browser keeps it; empty for the page's starting levels.
 * @property {string} name
 * @property {string[]} header
 * @property {Level[]} levels
 */

const AUTHOR = /^\s*Author\s*:/i;

/** @type {(parts: Partial<Level>) => Level} */
export const newLevel = (parts) => ({
  title: "",
  board: "",
  notes: [],
  solutions: [],
  error: null,
  ...parts,
});

/** @param {import("../api.js").Entry} entry */
export const levelOf = ({ title, board, rows, notes, error, solution, solution_for_moves }) =>
  newLevel({
    title,
    board: rows ? (fromText(rows) ?? "") : board,
    notes,
    error,
    solutions: [solution, solution_for_moves].filter((each) => each !== null),
  });

/**
 * @param {string} key
 * @param {import("../api.js").LevelFile} file
 */
export function collectionOf(key, { name, header, levels }) {
  /** @type {Collection} */
  const collection = { key, name: key || name, header, levels: levels.map(levelOf) };
  collection.levels.forEach((level, index) => (level.source = { collection, number: index + 1 }));
  return collection;
}

/** @param {Level} level */
export function nameOf({ title, source }) {
  const name = title.trim() || String(source?.number ?? "Untitled");
  return /^\d+$/.test(name) ? `Level ${name}` : name;
}

/**
 * Takes the author out of the notes.
 * @param {string[]} notes
 */
export function splitNotes(notes) {
  const index = notes.findIndex((line) => AUTHOR.test(line));
  return {
    author: notes[index]?.replace(AUTHOR, "").trim() ?? "",
    rest: notes.filter((_, at) => at !== index),
  };
}

/** @type {(author: string, rest: string[]) => string[]} */
export const joinNotes = (author, rest) => (author.trim() ? [`Author: ${author.trim()}`, ...rest] : rest);

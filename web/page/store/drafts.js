// The user's own levels, in local storage. Each has a key of its own, and follows changes made in other tabs.

import { newLevel } from "../rules/level.js";
import { bestsOf } from "../rules/record.js";
import { Signal } from "../signal.js";
import { learn } from "./records.js";
import * as trash from "./trash.js";
import * as unsaved from "./unsaved.js";

/** @typedef {import("../rules/level.js").Level} Level */
/** @typedef {Pick<Level, "title" | "board" | "notes">} Content */

const PREFIX = "minpush draft ";

/** @type {Level[]} Newest first. */
export const all = [];
/** A draft came or went. */
export const listed = new Signal();
/** @type {Signal<Level>} */
export const edited = new Signal();

/** @type {WeakMap<Level, string>} What storage held for each when this tab last read or wrote it. */
const seen = new WeakMap();

// The time sorts the keys, and the rest keeps apart those made at once.
const newKey = () => `${PREFIX}${Date.now()} ${Math.random().toString(36).slice(2)}`;

/** @param {Content} content */
const textOf = ({ title, board, notes }) => JSON.stringify({ title, board, notes });

/**
 * @param {string} text
 * @returns {Content | null}
 */
function parse(text) {
  try {
    const { title, board, notes = [] } = JSON.parse(text);
    const isSound =
      Array.isArray(notes) && [title, board, ...notes].every((part) => typeof part === "string");
    return isSound ? { title, board, notes } : null;
  } catch {
    return null;
  }
}

/**
 * Brings the draft under a key into line with storage, unless it has changes that are not stored.
 * @param {string} key
 */
function read(key) {
  const level = all.find(({ draft }) => draft === key);
  const text = localStorage.getItem(key);
  if (level && (unsaved.has(level) || text === seen.get(level))) return;
  const content = text && parse(text);
  if (content) {
    const fresh = Object.assign(level ?? newLevel({ draft: key }), content);
    seen.set(fresh, text);
    if (level) edited.send(level);
    else list(fresh);
  } else if (level) unlist(level);
}

/** @param {Level} level */
function write(level) {
  const key = level.draft ?? "";
  // A change to an outdated copy must not replace another tab's, so it becomes a draft of its own.
  const stored = localStorage.getItem(key);
  const isOutdated = stored !== null && stored !== seen.get(level);
  const ownKey = isOutdated ? newKey() : key;
  const text = textOf(level);
  try {
    localStorage.setItem(ownKey, text);
  } catch {
    trash.makeRoom();
    localStorage.setItem(ownKey, text);
  }
  seen.set(level, text);
  level.draft = ownKey;
  if (isOutdated) read(key);
}

/** @param {Level} level */
const save = (level) => void unsaved.save(level, "your levels", () => write(level));

/** @param {Level} level */
function list(level) {
  const older = all.findIndex(({ draft = "" }) => draft < (level.draft ?? ""));
  all.splice(older < 0 ? all.length : older, 0, level);
  listed.send();
}

/** @param {Level} level */
function unlist(level) {
  all.splice(all.indexOf(level), 1);
  delete level.draft;
  listed.send();
}

/**
 * Makes a draft of a level.
 * @param {Level} level
 */
export function add({ title, board, notes, solutions }) {
  const level = newLevel({ title, board, notes, draft: newKey() });
  learn(board, { best: bestsOf(solutions) });
  save(level);
  list(level);
  return level;
}

/**
 * @param {Level} level
 * @param {Partial<Content>} change
 */
export function revise(level, change) {
  save(Object.assign(level, change));
  edited.send(level);
}

/** @param {Level} level */
export function remove(level) {
  const { draft } = level;
  if (!draft) return;
  unsaved.forget(level);
  unlist(level);
  if (seen.has(level)) localStorage.removeItem(draft);
  trash.add({ key: draft, text: textOf(level) });
  // It may have made room.
  void unsaved.retry();
}

/** The level that was deleted last, under its old key. */
export function lastDeleted() {
  const last = trash.all().at(-1);
  const content = last && parse(last.text);
  return content ? newLevel({ ...content, draft: last.key }) : null;
}

export function bringBack() {
  const level = lastDeleted();
  if (!level?.draft) return null;
  trash.remove(level.draft);
  save(level);
  list(level);
  return level;
}

try {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  keys.sort().forEach(read);
} catch {
  // Storage that cannot be opened holds nothing. The user is told at the first write.
}
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && read(key));

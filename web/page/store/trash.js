// The user's last deleted levels, which can be brought back.

import { Signal } from "../signal.js";

/** @typedef {{key: string, text: string}} Deleted A draft as local storage held it. */

const KEY = "minpush deleted";
const KEPT_LEVELS = 20;

export const changed = new Signal();

/** @type {Deleted[] | null} Stands in for storage that has refused the list. */
let unstored = null;

/** @returns {Deleted[]} Oldest first. */
export function all() {
  try {
    return unstored ?? [...JSON.parse(localStorage.getItem(KEY) ?? "[]")];
  } catch {
    return [];
  }
}

/** @param {Deleted[]} levels */
function store(levels) {
  try {
    localStorage.setItem(KEY, JSON.stringify(levels));
    unstored = null;
  } catch {
    unstored = levels;
  }
  changed.send();
}

/** @param {Deleted} level */
export const add = (level) => store([...all(), level].slice(-KEPT_LEVELS));

/** @param {string} key */
export const remove = (key) => store(all().filter((level) => level.key !== key));

/** Leaves its room in storage to the levels in use. The list then lasts for this visit. */
export function makeRoom() {
  unstored = all();
  localStorage.removeItem(KEY);
}

addEventListener("storage", ({ key }) => key === KEY && changed.send());

// Getting about the levels, and coming back to the same one after a reload.

import { element } from "./dom.js";
import { go, moved, state } from "./state.js";
import * as drafts from "./store/drafts.js";
import * as files from "./store/files.js";
import { keepSetting, setting } from "./store/settings.js";

/** @typedef {import("./rules/level.js").Collection} Collection */

/**
 * Goes to a level at the user's wish. On a phone the control for that may be far below the board.
 * @type {typeof go}
 */
export function present(level, mode) {
  go(level, mode);
  const { top, bottom } = element("stage", HTMLElement).getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) scrollTo(0, 0);
}

/**
 * Goes to the level of a collection that was last looked at.
 * @param {Collection} collection
 */
export function visit(collection) {
  const { levels, name } = collection;
  present(levels[setting("bookmarks")?.[name] - 1] ?? levels[0], "play");
}

/**
 * The next or the previous level of those that the present one is among.
 * @param {1 | -1} way
 * @returns {import("./rules/level.js").Level | undefined}
 */
export function neighbour(way) {
  const levels = state.level.source?.collection.levels ?? drafts.all;
  return levels[levels.indexOf(state.level) + way];
}

/** @param {1 | -1} way */
export function goToNeighbour(way) {
  const level = neighbour(way);
  if (level) go(level, "play");
}

function remember() {
  const { level, mode, collection } = state;
  const number = level.source?.number;
  const place = {
    starting: files.starting.name,
    file: collection.key,
    number,
    draft: level.draft,
    editing: mode === "edit",
  };
  keepSetting("place", place, "sessionStorage");
  keepSetting("place", place);
  if (number) keepSetting("bookmarks", { ...setting("bookmarks"), [collection.name]: number });
}

/** Goes to where this tab was before a reload, or else to where any tab was last. */
export async function restore() {
  const place = setting("place", "sessionStorage") ?? setting("place") ?? {};
  moved.listen(remember);
  drafts.listed.listen(() => state.level.draft && remember());
  // A server started on another file is asked to show that.
  if ((place.starting ?? files.starting.name) !== files.starting.name) return visit(files.starting);
  const collection = await files.get(place.file ?? files.starting.key);
  state.collection = collection ?? files.starting;
  const level = place.draft
    ? drafts.all.find(({ draft }) => draft === place.draft)
    : collection?.levels[place.number - 1];
  if (level) go(level, place.editing ? "edit" : "play");
  else visit(state.collection);
}

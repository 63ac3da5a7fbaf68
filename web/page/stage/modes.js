// The stage: the level's heading, and the mode that has the board, the keys and the pointer.

import { button, element, say } from "../dom.js";
import { goToNeighbour, neighbour } from "../place.js";
import { nameOf, splitNotes } from "../rules/level.js";
import { firstOf } from "../rules/record.js";
import * as search from "../search.js";
import { choose, go, moved, state } from "../state.js";
import * as drafts from "../store/drafts.js";
import * as records from "../store/records.js";
import { figure } from "../words.js";
import { editor } from "./editor.js";
import { watchGestures } from "./gestures.js";
import { watchKeys } from "./keys.js";
import { play } from "./play.js";
import { replay } from "./replay.js";
import { zoomKeys } from "./view.js";

/** @typedef {import("../rules/board.js").Place} Place */
/** @typedef {{begin: (place: Place) => void, extend: (place: Place) => void, end: () => void, cancel: () => void}} Stroke */

/**
 * @typedef {object} Mode What the board does.
 * @property {() => void} enter
 * @property {() => void} leave
 * @property {(since: number) => boolean} isUnused Whether the user has left it alone since a `performance.now`.
 * @property {import("./keys.js").Keys} keys
 * @property {(place: Place) => unknown} [tap]
 * @property {(letter: string) => unknown} [swipe]
 * @property {Stroke} [stroke]
 */

const MODES = { play, replay, edit: editor };

const tabs = {
  play: button("mode-play", () => go(state.level, "play")),
  replay: button("mode-replay", () => go(state.level, "replay")),
  edit: button("mode-edit", () => go(state.level, "edit")),
};
const previousButton = button("previous-level", () => goToNeighbour(-1));
const nextButton = button("next-level", () => goToNeighbour(1));

const SHARED_KEYS = {
  ...zoomKeys,
  n: () => goToNeighbour(1),
  p: () => goToNeighbour(-1),
  "/": () => element("find", HTMLInputElement).select(),
};

let mode = MODES[state.mode];

/** @param {import("../rules/level.js").Level} level */
function originOf({ source, draft }) {
  if (source) return `${figure(source.number)} of ${figure(source.collection.levels.length)}`;
  return draft ? "Your level" : "Deleted";
}

function showHeading() {
  const { level } = state;
  const { author } = splitNotes(level.notes);
  say("title", nameOf(level));
  say("subtitle", author ? `${originOf(level)} · ${author}` : originOf(level));
  document.title = `${nameOf(level)} · minpush`;
  tabs.replay.disabled = !records.solutionOf(level, state.choice) || level.error !== null;
  tabs.edit.disabled = level.board === "";
  [previousButton.disabled, nextButton.disabled] = [!neighbour(-1), !neighbour(1)];
}

moved.listen(() => {
  mode.leave();
  mode = MODES[state.mode];
  for (const [name, tab] of Object.entries(tabs)) tab.ariaPressed = String(name === state.mode);
  for (const part of document.querySelectorAll("[data-mode]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-mode~=${state.mode}]`));
  }
  showHeading();
  mode.enter();
});
for (const signal of [drafts.edited, drafts.listed, records.changed]) signal.listen(showHeading);
// Outside the editor, a change to the level comes from another tab.
drafts.edited.listen((level) => level === state.level && state.mode !== "edit" && go(level, "play"));

// A solve that ends chooses its solution for Replay, but shows it only on a board that nobody is using.
search.ended.listen(({ board, objective, since, last }) => {
  const { level } = state;
  if (board !== level.board || !last) return;
  choose({ whose: "best", measure: firstOf(objective) });
  if (records.solutionOf(level, state.choice) && mode.isUnused(since)) go(level, "replay");
});

watchGestures(() => mode);
watchKeys(() => ({ ...SHARED_KEYS, ...mode.keys }));

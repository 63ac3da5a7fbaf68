// The editor. Every change is stored at once, and a level from a file is copied before its first.

import * as api from "../api.js";
import { button, element, say, toast } from "../dom.js";
import { Refusal, Unreachable } from "../errors.js";
import { present } from "../place.js";
import { Board, PLAYER } from "../rules/board.js";
import { Edits } from "../rules/edits.js";
import { joinNotes, nameOf, newLevel, splitNotes } from "../rules/level.js";
import { Resizer } from "../rules/resizer.js";
import { MAX_CELLS, fromText, line, objectionTo, paint } from "../rules/sketch.js";
import { go, state } from "../state.js";
import * as drafts from "../store/drafts.js";
import { figure, sentence } from "../words.js";
import { brush, brushKeys } from "./brushes.js";
import * as view from "./view.js";

/** @typedef {import("../rules/board.js").Place} Place */

const EMPTY_ROOM = `#########\n${"#       #\n".repeat(5)}#########\n`;
const TOO_LARGE = `A board can have up to ${figure(MAX_CELLS)} cells.`;
const SYMBOLS = "Use # for a wall, @ the player, $ a box and . a goal.";

const title = element("edit-title", HTMLInputElement);
const author = element("edit-author", HTMLInputElement);
const notes = element("edit-notes", HTMLTextAreaElement);
const width = element("edit-width", HTMLInputElement);
const height = element("edit-height", HTMLInputElement);
const text = element("edit-text", HTMLTextAreaElement);
const undoButton = button("edit-undo", undo);
const redoButton = button("edit-redo", redo);
button("edit-copy", () => go(copy(), "edit"));
button("new", () => present(drafts.add(newLevel({ board: EMPTY_ROOM })), "edit"));

/** @type {WeakMap<import("../rules/level.js").Level, Edits>} */
const histories = new WeakMap();
/** @type {WeakMap<import("../rules/level.js").Level, Resizer>} */
const resizers = new WeakMap();
/** What is on show: the level's board, with the stroke under way. */
let board = new Board("");
/** @type {{erases: boolean, last: Place} | null} */
let stroke = null;
/** @type {HTMLElement[]} The fields whose change is being stored. Rewriting them would move the caret. */
let typedIn = [];
let check = new AbortController();

function edits() {
  const { level } = state;
  const found = histories.get(level) ?? new Edits(level.board);
  histories.set(level, found);
  found.note(level.board);
  return found;
}

const copy = () => drafts.add({ ...state.level, title: nameOf(state.level) });

/** @param {Partial<drafts.Content>} change */
function revise(change) {
  if (!state.level.draft) go(copy(), "edit");
  delete state.level.misread;
  drafts.revise(state.level, change);
}

/** @param {string} next */
function setBoard(next) {
  if (next !== state.level.board) revise({ board: next });
}

function undo() {
  setBoard(edits().undo());
}

function redo() {
  setBoard(edits().redo());
}

function refresh() {
  const { level } = state;
  [board, stroke] = [new Board(level.board), null];
  view.show(board, true);
  const split = splitNotes(level.notes);
  /** @type {[HTMLInputElement | HTMLTextAreaElement, string][]} */
  const fields = [
    [title, level.title],
    [author, split.author],
    [notes, split.rest.join("\n")],
    [width, String(board.width)],
    [height, String(board.height)],
    [text, level.board.replace(/\n$/, "")],
  ];
  for (const [field, value] of fields) if (!typedIn.includes(field)) field.value = value;
  [undoButton.disabled, redoButton.disabled] = [!edits().canUndo(), !edits().canRedo()];
  void showStatus();
}

async function showStatus() {
  const { level } = state;
  check.abort();
  check = new AbortController();
  if (level.error !== null)
    return say("status", `${sentence(level.error)} A change makes a copy to repair.`, "bad");
  try {
    const { dead } = await api.check(level.board, check.signal);
    if (level.misread) sayMisread(level.misread);
    else if (dead) say("status", "This level has no solution.", "bad");
    else say("status", "Ready to play or solve.", "good");
  } catch (error) {
    if (error instanceof Refusal) {
      if (level.misread && !level.misread.includes(error.message)) return sayMisread(level.misread);
      return say("status", sentence(`not a level yet: ${error.message}`));
    }
    if (error instanceof Unreachable) say("status", "");
    throw error;
  }
}

/** @param {string} cause */
const sayMisread = (cause) => say("status", `${sentence(cause)} The board shows what could be read.`, "bad");

/** @param {string} why A change is not made. */
function object(why) {
  check.abort();
  say("status", why, "bad");
}

function resize() {
  const side = (/** @type {HTMLInputElement} */ input) => Math.max(Math.floor(input.valueAsNumber), 1);
  const [columns, rows] = [side(width) || board.width, side(height) || board.height];
  if (columns * rows > MAX_CELLS) {
    refresh();
    return object(TOO_LARGE);
  }
  const resizer = resizers.get(state.level) ?? new Resizer();
  const resized = resizer.resize(state.level.board, columns, rows);
  setBoard(resized.text);
  resizers.set(state.level, resizer);
  if (resized.cuts)
    toast("What was cut off comes back with a larger size or Undo, until the page is closed.");
}

function readText() {
  const [objection, typed] = [objectionTo(text.value), fromText(text.value)];
  if (objection) return object(`${sentence(objection)} ${SYMBOLS}`);
  if (typed === null) return object(TOO_LARGE);
  if (typed === state.level.board) return void showStatus();
  // What a resize cut off has no place beside a board of another shape.
  if (typed.length !== state.level.board.length) resizers.delete(state.level);
  setBoard(typed);
}

/**
 * @param {HTMLElement[]} fields
 * @param {() => void} store
 */
function onTyping(fields, store) {
  for (const field of fields) {
    field.addEventListener("input", () => {
      typedIn = fields;
      store();
      typedIn = [];
    });
  }
}

const storeNotes = () =>
  revise({ notes: joinNotes(author.value, notes.value ? notes.value.split("\n") : []) });

width.addEventListener("change", resize);
height.addEventListener("change", resize);
onTyping([title], () => revise({ title: title.value }));
onTyping([author, notes], storeNotes);
onTyping([text], readText);

drafts.edited.listen((level) => level === state.level && state.mode === "edit" && refresh());
api.reachable.listen((isReachable) => isReachable && state.mode === "edit" && showStatus());

/** @param {Place[]} places */
function paintOn(places) {
  if (!stroke || places.length === 0) return;
  for (const { column, row } of places) paint(board, board.cellAt(column, row), brush(), stroke.erases);
  stroke.last = places[places.length - 1];
  view.show(board, true);
}

/** @type {import("./modes.js").Mode} */
export const editor = {
  enter: refresh,
  leave: () => check.abort(),
  isUnused: () => false,
  keys: { z: undo, "ctrl+z": undo, y: redo, "ctrl+y": redo, "ctrl+shift+z": redo, ...brushKeys },
  stroke: {
    begin(place) {
      // A stroke that starts on what the brush paints takes it away.
      const { flag } = brush();
      stroke = {
        erases: flag !== PLAYER && board.has(board.cellAt(place.column, place.row), flag),
        last: place,
      };
      paintOn([place]);
    },
    extend: (place) => paintOn(stroke ? line(stroke.last, place) : []),
    end() {
      if (stroke) setBoard(board.toString());
      stroke = null;
    },
    cancel: () => stroke && refresh(),
  },
};

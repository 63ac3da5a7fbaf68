// Playing: keys, clicks and swipes, undo, hints, and the warning of a dead position. Every move is stored.

import * as api from "../api.js";
import { button, say } from "../dom.js";
import { Refusal } from "../errors.js";
import { goToNeighbour, neighbour } from "../place.js";
import { BOX, DIRECTIONS } from "../rules/board.js";
import { Playthrough } from "../rules/playthrough.js";
import { bestsOf } from "../rules/record.js";
import { choose, state } from "../state.js";
import * as games from "../store/games.js";
import * as records from "../store/records.js";
import { count, pushesAndMoves, sentence } from "../words.js";
import * as blame from "./blame.js";
import { findPush } from "./hints.js";
import * as view from "./view.js";

const STEP_MILLISECONDS = 60;
const LONGEST_ROUTE_MILLISECONDS = 1500;
const HELP = matchMedia("(pointer: coarse)").matches
  ? "Swipe to move, or tap a box."
  : "Move with the arrow keys, or click a box.";

let game = new Playthrough("");
/** @type {string | null} Why the solver takes the board for no level. */
let refusal = null;
/** @type {{cell: number, targets: number[]} | null} */
let selection = null;
/** @type {string | null} The moves of the hint on show. */
let hinted = null;
/** Ends the request or walk under way when the user does something else. */
let activity = new AbortController();
/** Ends a dead-position check when a later one takes its place. */
let checks = new AbortController();
let lastUse = 0;

const undoButton = button("undo", undo);
const restartButton = button("restart", restart);
const hintButton = button("hint", hint);
const nextButton = button("next", () => goToNeighbour(1));

const fault = () => state.level.error ?? refusal;
const isOver = () => fault() !== null || game.board.isSolved();

function interrupt() {
  activity.abort();
  activity = new AbortController();
  [selection, hinted, lastUse] = [null, null, performance.now()];
  return activity.signal;
}

/** @param {number} boxes */
function accusation(boxes) {
  if (boxes === 1) return "the marked box cannot reach a goal";
  return `the ${boxes} marked boxes cannot ${boxes === 2 ? "both" : "all"} reach goals`;
}

/**
 * @param {number} blamed How many boxes are marked as the cause of a dead end.
 * @returns {[string, import("../dom.js").Tone]}
 */
function status(blamed) {
  const { own, unsolvable } = records.recordOf(state.level);
  const length = { pushes: game.pushes, moves: game.history.length };
  if (fault() !== null) return [sentence(`this level cannot be played: ${fault()}`), "bad"];
  if (game.board.isSolved()) return [`Solved in ${pushesAndMoves(length)}.`, "good"];
  const cause = blamed > 0 ? accusation(blamed) : null;
  if (game.dead === 0 || unsolvable)
    return [`This level has no solution${cause ? `: ${cause}` : ""}.`, "bad"];
  if (game.dead !== null)
    return [`Dead end: ${cause ?? "there is no solution from here"}. Undo to go back.`, "bad"];
  if (game.isRestarted()) return ["Undo brings back your last game.", ""];
  if (own.pushes && length.moves === 0) return [`Your best: ${pushesAndMoves(own.pushes)}.`, ""];
  return [HELP, ""];
}

function showStatus() {
  const isDead = !isOver() && (game.dead !== null || records.recordOf(state.level).unsolvable);
  if (!isDead) blame.forget();
  const boxes = isDead ? blame.boxesIn(game) : [];
  view.blame(boxes);
  say("status", ...status(boxes.length));
}

/** @param {string} letter The move just played, if any. */
function refresh(letter = "") {
  view.update(game, letter);
  restartButton.disabled = game.history.length === 0;
  undoButton.disabled = restartButton.disabled && !game.isRestarted();
  hintButton.disabled = isOver();
  nextButton.hidden = !game.board.isSolved() || !neighbour(1);
  hintButton.hidden = !nextButton.hidden;
  showStatus();
}

const keep = () => games.keep(game.start, game.attempts());

/** @param {number} pushes */
function markDead(pushes) {
  game.markDead(pushes);
  if (pushes > 0) games.markDead(game.start, game.attempt());
  showStatus();
}

async function checkForDeadEnd() {
  const { pushes } = game;
  checks.abort();
  checks = new AbortController();
  if (game.dead !== null || isOver()) return;
  try {
    if ((await api.check(game.board.toString(), checks.signal)).dead) markDead(pushes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error.message;
    refresh();
  }
}

/** Records a win, and says whether there is one. */
function recordWin() {
  const solution = game.solution();
  if (solution) records.learn(game.start, { own: bestsOf([solution]) });
  return solution !== null;
}

/**
 * Plays moves one by one, as a single action.
 * @param {string} moves
 */
async function perform(moves) {
  const signal = interrupt();
  const stride = Math.ceil((moves.length * STEP_MILLISECONDS) / LONGEST_ROUTE_MILLISECONDS);
  for (let done = 0; done < moves.length && !signal.aborted; done += stride) {
    const { pushes } = game;
    const played = isOver() ? "" : game.play(moves.slice(done, done + stride), done > 0);
    if (played) keep();
    if (played && recordWin()) choose({ ...state.choice, whose: "own" });
    if (game.pushes > pushes) void checkForDeadEnd();
    refresh(played);
    if (done + stride < moves.length) await new Promise((resume) => setTimeout(resume, STEP_MILLISECONDS));
  }
}

function settle() {
  interrupt();
  refresh();
  void checkForDeadEnd();
}

/** @param {KeyboardEvent} [event] */
function undo(event) {
  // A key held down stops at the start, and does not run on into the game before.
  if (undoButton.disabled || (event?.repeat && game.isRestarted())) return;
  game.undo();
  keep();
  settle();
}

function restart() {
  if (restartButton.disabled) return;
  game.restart();
  keep();
  settle();
}

/** Shows the next push, or makes it if it is already on show. */
async function hint() {
  if (hinted !== null) return perform(hinted);
  if (isOver() || game.dead !== null) return;
  const signal = interrupt();
  view.mark({});
  say("status", "Looking for a way…");
  const push = await findPush(state.level, game.board, signal).catch((error) => {
    if (!signal.aborted) refresh();
    throw error;
  });
  signal.throwIfAborted();
  if (push === "dead") return markDead(game.pushes);
  if (push === "unknown") {
    const isKnown = records.solutionOf(state.level, state.choice) !== undefined;
    const advice = isKnown ? "Undo to get back on the known solution." : "Try Solve.";
    return say("status", `No solution from here turned up in the time that a hint takes. ${advice}`);
  }
  const { box, letter, left, optimal } = push;
  const { name, back } = DIRECTIONS[letter.toLowerCase()];
  hinted = game.board.walkTo(game.board.beside(box, back)) + letter;
  view.mark({ selected: box, arrow: { cell: box, letter } });
  const rest = `${optimal ? "" : "at most "}${count(left, "pushes")} to go`;
  say("status", `Push the marked box ${name}: ${rest}. Hint again makes the push.`, "hint");
}

/** @param {number} cell */
async function click(cell) {
  const chosen = selection;
  const signal = interrupt();
  const board = game.board.toString();
  view.mark({});
  showStatus();
  if (cell < 0 || isOver() || cell === chosen?.cell) return;
  if (game.board.has(cell, BOX)) {
    const targets = (await api.reach(board, cell, signal)).cells.filter((target) => target !== cell);
    selection = { cell, targets };
    view.mark({ selected: cell, targets });
    say(
      "status",
      targets.length ? "Pick a dot to push the box there." : "This box cannot be pushed now.",
      "hint",
    );
  } else if (!chosen?.targets.length) await perform(game.board.walkTo(cell));
  else if (chosen.targets.includes(cell))
    await perform((await api.route(board, chosen.cell, cell, signal)).moves ?? "");
}

/** Takes up the stored game of the level. One that was won starts afresh. */
function resume() {
  const { board } = state.level;
  [game, refusal] = [new Playthrough(board, games.attemptsOn(board)), null];
  if (recordWin()) game = new Playthrough(board);
}

/** @param {() => unknown} action */
const whilePlaying = (action) => state.mode === "play" && action();

games.changed.listen(({ board, isForeign }) => {
  if (!isForeign || board !== game.start) return;
  game = new Playthrough(board, games.attemptsOn(board));
  whilePlaying(play.enter);
});
records.changed.listen(
  (board) => board === game.start && records.recordOf(state.level).unsolvable && whilePlaying(showStatus),
);
blame.found.listen(() => whilePlaying(showStatus));
api.reachable.listen((isReachable) => isReachable && whilePlaying(checkForDeadEnd));

const goOnIfWon = () => nextButton.hidden || goToNeighbour(1);

/** @type {import("./modes.js").Mode} */
export const play = {
  enter() {
    if (game.start !== state.level.board) resume();
    view.show(game.board);
    settle();
  },
  leave() {
    interrupt();
    checks.abort();
    blame.forget();
  },
  isUnused: (since) => game.history.length === 0 && lastUse < since,
  keys: {
    ...Object.fromEntries(
      Object.entries({ l: "a", u: "w", r: "d", d: "s" }).flatMap(([letter, key]) =>
        [key, `arrow${DIRECTIONS[letter].name}`].map((name) => [name, () => perform(letter)]),
      ),
    ),
    ...Object.fromEntries(["z", "u", "backspace", "ctrl+z"].map((name) => [name, undo])),
    r: restart,
    h: hint,
    enter: goOnIfWon,
    " ": goOnIfWon,
    escape: () => click(-1),
  },
  tap: ({ column, row }) => click(game.board.cellAt(column, row)),
  swipe: perform,
};

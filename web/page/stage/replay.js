// The replay of the chosen solution, with a slider.

import { button, element, say } from "../dom.js";
import { Game, isPush } from "../rules/board.js";
import { state } from "../state.js";
import { solutionOf } from "../store/records.js";
import { pushesAndMoves } from "../words.js";
import * as view from "./view.js";

const STEP_MILLISECONDS = 130;

const slider = element("slider", HTMLInputElement);
const runButton = button("run", toggle);
let game = new Game("");
let lurd = "";
let timer = 0;

/** @param {number} moves */
function seek(moves) {
  const slides = moves === game.history.length + 1;
  game.rewind(Math.max(moves, 0));
  for (const letter of lurd.slice(game.history.length, Math.max(moves, 0))) game.step(letter);
  slider.valueAsNumber = game.history.length;
  view.update(game, slides ? lurd[moves - 1] : "");
}

function pause() {
  clearInterval(timer);
  timer = 0;
  runButton.ariaLabel = "Run";
}

function toggle() {
  if (timer) return pause();
  if (game.history.length === lurd.length) seek(0);
  runButton.ariaLabel = "Pause";
  timer = setInterval(() => {
    seek(game.history.length + 1);
    if (game.history.length === lurd.length) pause();
  }, STEP_MILLISECONDS);
}

/** @param {number} moves */
function jump(moves) {
  pause();
  seek(moves);
}

/** @param {1 | -1} way */
function jumpToPush(way) {
  let moves = game.history.length + way;
  while (moves > 0 && moves < lurd.length && !isPush(lurd[moves - 1])) moves += way;
  jump(moves);
}

slider.addEventListener("input", () => jump(slider.valueAsNumber));
button("push-back", () => jumpToPush(-1));
button("push-on", () => jumpToPush(1));

/** @type {import("./modes.js").Mode} */
export const replay = {
  enter() {
    const solution = solutionOf(state.level, state.choice);
    [game, lurd] = [new Game(state.level.board), solution?.lurd ?? ""];
    slider.max = String(lurd.length);
    view.show(game.board);
    seek(0);
    if (solution) say("status", `A solution in ${pushesAndMoves(solution)}.`);
  },
  leave: pause,
  isUnused: () => game.history.length === 0 && timer === 0,
  keys: {
    arrowleft: () => jump(game.history.length - 1),
    arrowright: () => jump(game.history.length + 1),
    arrowup: () => jumpToPush(-1),
    arrowdown: () => jumpToPush(1),
    home: () => jump(0),
    end: () => jump(lurd.length),
    " ": toggle,
  },
};

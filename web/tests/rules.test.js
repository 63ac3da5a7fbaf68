// The page's logic that needs no browser, on seeded random input.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { BOX, Board, Game, isPush } from "../page/rules/board.js";
import { fromFragment, toFragment } from "../page/rules/link.js";
import { nextPush } from "../page/rules/plan.js";
import { BLANK, bestsOf, merge, standing } from "../page/rules/record.js";
import { fromText } from "../page/rules/sketch.js";
import { plainSok } from "../page/rules/sok.js";
import { readBack, serve } from "./harness.js";

const server = await serve();
after(server.stop);

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const oneOf = (choices) => choices[below(choices.length)];
const some = (count, make) => Array.from({ length: count }, make);

function randomBoard() {
  const [width, symbols] = [1 + below(7), oneOf(["#  ", "###  $.*@+", "    $.", " "])];
  const frame = oneOf(["#", ""]);
  return some(1 + below(6), () => `${frame}${some(width, () => oneOf(symbols)).join("")}${frame}\n`).join("");
}

test("reads loose rows, and refuses a board that is too large", () => {
  assert.equal(fromText("5#|#p2(b.)\n#\tx_B\n"), "#####      \n#@$.$.     \n#         *\n");
  assert.equal(fromText("#@3\n(#"), "#@ \n # \n");
  for (const text of ["9999(9999(#))", `${"9".repeat(400)}#`, `600#${"\n".repeat(600)}`])
    assert.equal(fromText(text), null);
});

test("any board comes back from its link", () => {
  for (const board of some(300, randomBoard)) {
    const level = { board, title: "a&b=c #+%", notes: ["Author: Zoë"] };
    const { solutions, error, ...read } = fromFragment(new URL(toFragment(level), server.url).hash);
    assert.deepEqual([read, solutions, error], [level, [], null]);
  }
});

test("a link that is cut anywhere opens no level", () => {
  for (const board of some(100, randomBoard)) {
    const fragment = toFragment({ board, title: oneOf(["", "Zoë 12"]), notes: [] });
    for (let length = 2; length < fragment.length; length += 1)
      assert.equal(fromFragment(fragment.slice(0, length)).board, "", fragment.slice(0, length));
  }
  const unchecked = "#level=--5w/3w3-w/wp-b--w/w4-gw/7w";
  assert.match(fromFragment(unchecked).board, /#{7}\n$/);
  assert.equal(fromFragment("#level=pbg").board, "@$.\n");
  for (let length = "#level=--5w".length; length < unchecked.length; length += 1)
    assert.equal(fromFragment(unchecked.slice(0, length)).board, "", unchecked.slice(0, length));
});

test("any unfinished boards, with any titles and notes, read back from one file", async () => {
  const words = [
    "plain words",
    "#@$.#",
    "#####",
    "lurd",
    "rR 3d",
    "Solution: rr",
    "Title: other",
    "12",
    "; 7",
    "b",
    "```",
    "Comment:",
  ];
  const levels = some(300, () => ({
    board: randomBoard(),
    title: oneOf(words),
    header: [],
    notes: ["Author: Ann", ...some(below(3), () => oneOf(words))],
  }));
  const read = (await readBack(server, levels.map(plainSok).join("\n"))).levels;
  const pieces = (board) => board.replace(/[^$.*@+]/g, "");
  levels.forEach(({ board, title, notes }, index) => {
    const got = read[index];
    assert.deepEqual(
      [got.title, pieces(got.rows ?? got.board), got.notes.map((note) => note.replace(/^; (?!7)/, ""))],
      [title, pieces(board), notes],
      levels
        .slice(Math.max(index - 1, 0), index + 2)
        .map(plainSok)
        .join("\n"),
    );
  });
});

test("a plan is found from just the positions that it passes through", () => {
  const start = "#######\n#     #\n# $ $ #\n#  @  #\n#  $  #\n#     #\n#######\n";
  const key = (board) => `${board.cells.map((flags) => flags & BOX)} ${Math.min(...board.region().keys())}`;
  const wander = (moves) => {
    const game = new Game(start);
    some(moves, () => game.step(oneOf("lurd")));
    return game;
  };
  const outcomes = new Set();
  for (let round = 0; round < 500; round += 1) {
    const [plan, { board: position }, board] = [wander(40), wander(below(12)), new Board(start)];
    let [expected, left] = [null, plan.pushes];
    for (const letter of plan.history) {
      const box = board.beside(board.player, letter);
      if (isPush(letter) && key(board) === key(position)) expected = { box, letter, left, optimal: false };
      if (isPush(board.step(letter))) left -= 1;
    }
    assert.deepEqual(nextPush({ start, lurd: plan.history.join(""), optimal: false }, position), expected);
    outcomes.add(expected === null);
  }
  assert.equal(outcomes.size, 2);
});

test("a record keeps the best of all that it is told, and a bound proves only its own measure", () => {
  const solutions = some(20, () => ({ pushes: 5 + below(4), moves: 20 + below(4) }));
  const record = solutions.reduce(
    (sum, each) => merge(sum, { [oneOf(["own", "best"])]: bestsOf([each]) }),
    BLANK,
  );
  assert.deepEqual(record.best, bestsOf(solutions));
  const proved = (bounds) =>
    ["pushes", "moves", "pushes,moves", "moves,pushes"].filter(
      (each) => standing(merge(record, { bounds }), each).isProved,
    );
  const { pushes, moves } = record.best.pushes;
  assert.deepEqual(proved({ pushes }), ["pushes"]);
  assert.deepEqual(proved({ pushes, "pushes,moves": moves }), ["pushes", "pushes,moves"]);
  assert.deepEqual(proved({ pushes: pushes - 1, "pushes,moves": moves, moves: pushes }), []);
});

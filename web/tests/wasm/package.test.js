// The npm package, installed from its tarball: in Node.js, against the command, and by its types.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BINARY, DIST } from "../harness.js";
import { CORNER, DETOUR, DETOUR_FOR_MOVES, HARD, hall, sok } from "../levels.js";
import { CASES, agrees } from "../table.js";
import { file, folder, run, tool } from "./project.js";

const minpush = await import(file("all.js", 'export * from "minpush";'));
const { Position, solve, solveAll, hint, generate, grade, check, verify, minPushes, InputError } = minpush;

const command = (input, ...flags) =>
  spawnSync(BINARY, [...flags, flags[0] === "generate" ? "--to" : "--output", "jsonl"], {
    input,
    encoding: "utf8",
  })
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Two boxes in a room, whose size decides which kind of bit set the solver takes. */
const room = (side) =>
  hall(side)
    .replace("@$.  ", "@$ . ")
    .replace(/\n# {5}(.*\n# {3}) /, "\n#  $  $1.");

test("gives the whole results of the shared table", async () => {
  for (const each of CASES) {
    const { time_limit: timeLimit, work_limit: workLimit, ...rest } = each.options;
    const { solution, level } = rest;
    await agrees(each, () =>
      each.call === "verify"
        ? verify(each.text, solution, { level })
        : minpush[each.call](each.text, { ...rest, timeLimit, workLimit }),
    );
  }
});

test("gives the command's keys and answers, on boards of every size", async () => {
  const starter = readFileSync(join(import.meta.dirname, "../../../examples/starter.sok"), "utf8");
  const rooms = Object.fromEntries([8, 12, 16, 22, 40].map((side) => [`Room ${side}`, room(side)]));
  const text = `${starter}\n${sok({ ...rooms, Broken: "#####\n# $.#\n#####\n" })}`;
  const answer = ({ level, title, status, pushes, moves, lower_bound, message, checksum, minimize }) =>
    [level, title, status, pushes, moves, lower_bound, message, checksum, minimize].join();
  for (const minimize of ["pushes,moves", "moves,pushes"]) {
    const seen = [];
    const results = await solveAll(text, { minimize, timeLimit: Infinity, onResult: (it) => seen.push(it) });
    const expected = command(text, "solve", "--minimize", minimize, "--time-limit", "none");
    assert.deepEqual(results.map(answer), expected.map(answer));
    assert.deepEqual(Object.keys(results[0]).sort(), Object.keys(expected[0]).sort());
    assert.deepEqual(seen, results);
    assert.deepEqual(new Set(results.map((it) => it.status)), new Set(["optimal", "unsolvable", "invalid"]));
  }
});

test("starts from moves or a solution, and certifies", async () => {
  const results = await Promise.all([
    solve(CORNER, { from: "rR" }),
    solve(new TextEncoder().encode(DETOUR), { solution: DETOUR_FOR_MOVES, certificate: true }),
    solve(sok({ Corner: CORNER, Detour: DETOUR }), { level: 1 }),
  ]);
  assert.deepEqual(
    results.map((it) => `${it.pushes} ${it.given_pushes}`),
    ["2 null", "2 4", "3 null"],
  );
  const { certificate } = results[1];
  for (const [text, status] of [
    [certificate, "optimal"],
    [certificate.replace("bound 2", "bound 3"), "rejected"],
  ]) {
    const path = file("detour.cert", text);
    const checked = await check(readFileSync(path));
    assert.deepEqual([{ ...checked, file: path }], command("", "check", path));
    assert.equal(checked.status, status);
  }
});

test("names the cause of a refusal", async () => {
  for (const [text, options, message] of [
    ["no board here", {}, /no level found/],
    [sok({ Corner: CORNER, Detour: DETOUR }), {}, /several levels/],
    [CORNER, { level: 2 }, /no level 2/],
    [CORNER, { time_limit: 1 }, /unknown field `time_limit`/],
    [CORNER, { timeLimit: NaN }, /timeLimit is not a number/],
    [CORNER, { minimize: "effort" }, /not pushes/],
    [CORNER, { from: "l" }, /step 1 \(l\) walks into a wall/],
    [CORNER, { solution: "rR" }, /unsolved/],
  ]) {
    await assert.rejects(solve(text, options), (error) => error instanceof InputError && message.test(error));
  }
});

test("reports progress, stops at a limit or a signal, and goes on working", async () => {
  const [control, endless] = [new AbortController(), { minimize: "moves", timeLimit: Infinity }];
  let last;
  const onProgress = (progress) => (last = progress).solution && control.abort();
  const waiting = Array.from({ length: 70 }, () => AbortSignal.any([control.signal]));
  const solves = waiting.map((signal) => solve(HARD, { ...endless, signal, onProgress }));
  for (const { reason } of await Promise.allSettled(solves)) assert.equal(reason.name, "AbortError");
  assert.deepEqual([verify(HARD, last.solution).moves, last.lower_bound < last.moves], [last.moves, true]);
  assert.equal((await solve(HARD, { ...endless, timeLimit: 0.05 })).message, "time limit reached");
  assert.equal((await solve(HARD, { ...endless, workLimit: 1e6 })).message, "work limit reached");
});

test("hints lead to the end, and know a dead position", async () => {
  let [from, next] = ["", await hint(CORNER)];
  assert.deepEqual([next.cell, next.pushes, next.optimal], [[2, 3], 3, true]);
  for (; next.status === "hint"; next = await hint(CORNER, { from })) from += next.moves;
  assert.deepEqual([next.status, verify(CORNER, from).pushes], ["solved", 3]);
  assert.equal((await hint(CORNER, { from: "rdrU" })).status, "dead");
});

test("a hint follows a solution, and ignores one that the player has strayed from", async () => {
  const solution = DETOUR_FOR_MOVES;
  assert.equal((await hint(DETOUR, { solution, minimize: "moves", timeLimit: 0 })).solution, solution);
  assert.equal((await hint(DETOUR, { solution, from: "ld" })).pushes, 2);
});

test("a position plays, undoes, finds routes and knows a dead end", () => {
  const position = new Position(CORNER, { from: "r" });
  const played = ["right", "ArrowDown", "d"].map((direction) => position.move(direction));
  assert.deepEqual([played, position.undo()], [["R", "d", null], "d"]);
  assert.throws(() => position.step("Ruu"), /step 3 \(u\) walks into a wall/);
  assert.throws(() => position.move("ll"), InputError);
  const { history, pushes, moves, player, boxes, goals } = position;
  assert.deepEqual([history, pushes, moves, player, boxes, goals], ["rR", 1, 2, [2, 3], [[2, 4]], [[3, 5]]]);
  assert.equal(String(position).split("\n")[2], "#  @$ #");
  assert.deepEqual([position.movesTo([2, 1]), position.movesTo([0, 0])], ["ll", null]);
  assert.equal(position.isDead(), false);
  assert.deepEqual([position.step("dru"), position.isDead()], ["drU", true]);
  for (let step = 0; step < 3; step += 1) position.undo();
  position.step(position.boxRoutes([2, 4]).find(({ cell }) => String(cell) === "3,5").moves);
  assert.deepEqual([position.isSolved(), position.pushes], [true, 3]);
  assert.throws(() => new Position("#####\n# $.#\n#####"), /no player/);
});

test("a position keeps its hint's solution through walks and undos", async () => {
  const position = new Position(DETOUR);
  position.step((await position.hint({ minimize: "moves" })).moves);
  // With no time, a hint can only come from what is remembered.
  const remembered = () => position.hint({ minimize: "moves", timeLimit: 0 });
  position.step("rl");
  assert.equal((await remembered()).pushes, 3);
  while (position.undo());
  assert.equal((await remembered()).pushes, 4);
  for (let next = await remembered(); next.status === "hint"; next = await remembered())
    position.step(next.moves);
  assert.equal(position.isSolved(), true);
});

test("reads another alphabet", async () => {
  const [text, symbols] = ["XXXXXX\nXSB.TX\nXXXXXX", "X.TBXSX"];
  const pushes = [
    await solve(text, { symbols }),
    ...(await solveAll(text, { symbols })),
    await hint(text, { symbols }),
    verify(text, "RR", { symbols }),
    new Position(text, { symbols, from: "RR" }),
  ].map((result) => result.pushes);
  assert.deepEqual(pushes, [2, 2, 2, 2, 2]);
  await assert.rejects(solve(text, { symbols: "X." }), /has 2 symbols/);
});

test("generates the command's levels", async () => {
  const seen = [];
  const wish = { count: 3, size: [7, 6], boxes: 2, pushes: [5, null], style: "open", seed: 4 };
  const levels = await generate({ ...wish, onResult: (level) => seen.push(level) });
  const flags = "--count 3 --size 7x6 --boxes 2 --pushes 5- --style open --seed 4".split(" ");
  assert.deepEqual([levels, seen, levels.length], [command("", "generate", ...flags), levels, 3]);
  await assert.rejects(
    generate({ size: 4 }),
    (error) => error instanceof InputError && /too small/.test(error),
  );
});

test("grades as the command does", async () => {
  for (const [moves, environment] of [
    ["rrrurd"],
    [["up", "up", "down", "right"]],
    [[4, 2, 4, 1], "gym-sokoban"],
  ]) {
    const flags = ["--solution", String(moves), ...(environment ? ["--environment", environment] : [])];
    const [expected] = command(CORNER, "grade", ...flags);
    for (const key of ["level", "title", "line", "minimize", "message"]) delete expected[key];
    assert.deepEqual(await grade(CORNER, moves, { environment }), expected);
  }
  await assert.rejects(grade(CORNER, [4, 2]), InputError);
});

test("a trap in the module is an internal fault, here or in a worker", async () => {
  const engine = (name) => import(join(folder, "node_modules/minpush/engine", name));
  const [{ guarded }, { Pool }] = await Promise.all([engine("calls.js"), engine("pool.js")]);
  const isFault = (error) =>
    error instanceof minpush.InternalError && /^internal fault: planted/.test(error.message);
  minPushes(["SB.T"]);
  const trap = () => {
    throw new WebAssembly.RuntimeError("planted");
  };
  assert.throws(() => guarded(trap), isFault);
  const faulty = { listen: (hear) => hear?.({ fault: "internal fault: planted" }), post() {}, end() {} };
  await assert.rejects(new Pool(() => faulty, 1).run(null, { name: "solve" }), isFault);
});

test("the package and the site carry the notices of what is in them", () => {
  const notices = (place) => readFileSync(join(place, "LICENSE-THIRD-PARTY"), "utf8");
  const [ours, packed] = [join(DIST, "../.."), join(folder, "node_modules/minpush")].map(notices);
  assert.match(ours, /^wasm-bindgen /m);
  assert.ok(notices(DIST) === ours && packed.startsWith(ours) && packed.includes("==== fflate"));
});

test("answers LeetCode 1263", () => {
  const rows = ["######", "#T####", "#..B.#", "#.##.#", "#...S#", "######"];
  assert.deepEqual([rows, rows.map((row) => [...row]), ["S#BT"]].map(minPushes), [3, 3, -1]);
  assert.throws(() => minPushes(["S.T"]), InputError);
});

test("has types, and lets a process end", () => {
  const source = `import { solve } from "minpush";
    const { pushes, status } = await solve("#####\\n#@$.#\\n#####", { minimize: "moves" });
    // @ts-expect-error
    const wrong: string = pushes;
    console.log(status, wrong);`;
  run(tool("tsc"), "--strict", "--module", "nodenext", "--skipDefaultLibCheck", file("game.ts", source));
  assert.equal(run(process.execPath, "game.js"), "optimal 1\n");
});

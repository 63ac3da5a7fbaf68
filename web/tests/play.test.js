// Playing: keys, clicks, dead ends and hints.

import assert from "node:assert/strict";
import {
  becomes,
  clickCell,
  copied,
  inMode,
  openFile,
  pageTest,
  paste,
  press,
  shows,
  stub,
  walk,
} from "./browser.js";
import { CORNER, DETOUR, DETOUR_FOR_MOVES, corridor, sok } from "./levels.js";

const NO_HINT = { status: "unknown" };

pageTest("plays by key, and by clicks that undo takes back at once", async (page) => {
  await paste(page, sok({ Corner: CORNER }), "Corner");
  await clickCell(page, 3, 2);
  await shows(page, "#status", /^Pick a dot/);
  await clickCell(page, 5, 3);
  await shows(page, "#status", /^Solved in 3 pushes/);
  await page.click("#undo");
  await shows(page, "#counts", "0 pushes 0 moves");
  await press(page, "a d d d w d s");
  await shows(page, "#status", "Solved in 3 pushes and 6 moves.");
  assert.equal(await copied(page, "#copy-solution"), "rRRurD");
});

pageTest("a dead end's warning stays until its push is undone", async (page) => {
  await paste(page, sok({ Corner: CORNER }), "Corner");
  // Only the hint finds this one, and only after a further step.
  const restore = await stub(page, "check", { dead: false });
  await walk(page, "rdrUl");
  await press(page, "h");
  await shows(page, "#status", /^Dead end/);
  await press(page, "z");
  await shows(page, "#counts", "1 push 4 moves");
  assert.match(await page.textContent("#status"), /^Dead end/);
  await restore();
  await press(page, "z");
  await shows(page, "#status", /^Move with/);
  await walk(page, "U");
  await shows(page, "#status", /^Dead end/);
});

pageTest(
  "hints lead from the present position to the end, and better a poor known solution",
  async (page) => {
    await paste(page, sok({ Detour: `${DETOUR}\nSolution\n${DETOUR_FOR_MOVES}` }), "Detour");
    const restore = await stub(page, "hint", { status: "hint", solution: "dlluurDldR", optimal: true });
    await walk(page, "l");
    await press(page, "h");
    await shows(page, "#status", /^Push the marked box down: 2 pushes to go/);
    await restore();

    await paste(page, sok({ Corner: CORNER }), "Corner");
    await walk(page, "rR");
    for (const left of ["2 pushes", "1 push"]) {
      await page.click("#hint");
      await shows(page, "#status", new RegExp(`^Push the marked box (right|down): (at most )?${left} to go`));
      await page.click("#hint");
      await shows(page, "#pushes", left === "1 push" ? "3" : "2");
    }
    await shows(page, "#status", /^Solved in 3 pushes/);
  },
  // A busy machine must not make the solver's answer come too late.
  { before: () => (AbortSignal.timeout = () => new AbortController().signal) },
);

pageTest("a hint follows a solution that the page holds, where the solver finds none", async (page) => {
  await stub(page, "hint", NO_HINT);
  await paste(page, sok({ Detour: `${DETOUR}\nSolution\n${DETOUR_FOR_MOVES}` }), "Detour");
  await walk(page, "lLdd");
  await press(page, "h");
  await shows(page, "#status", /^Push the marked box down: at most 3 pushes to go/);
  await press(page, "h");
  await shows(page, "#pushes", "2");
  await press(page, "r");
  await walk(page, "ldlluurD");
  await press(page, "h");
  await shows(page, "#status", /^Push the marked box right: at most 1 push to go/);
});

pageTest("arrows and Space go to the game, and not to the control that was clicked last", async (page) => {
  await openFile(page, "two.sok", sok({ Long: corridor(3), Short: corridor(1) }));
  await page.click("#seconds");
  await press(page, "Escape");
  await walk(page, "dr");
  await shows(page, "#moves", "1");
  assert.equal(await page.inputValue("#seconds"), "60");
  await page.click("#undo");
  await walk(page, "rr");
  await page.click("#undo");
  await press(page, "Space");
  assert.equal(await page.textContent("#moves"), "1");

  await page.click("#solve");
  await shows(page, "#verdict", /^Proved/);
  await page.click("#mode-replay");
  await inMode(page, "replay");
  await page.click("#push-on");
  await press(page, "Space");
  await shows(page, "#moves", "3");

  // A control that was reached by Tab keeps its keys.
  await page.focus("#minimize");
  await press(page, "Tab ArrowDown");
  assert.equal(await page.inputValue("#seconds"), "600");
});

pageTest("marks the boxes to blame for a dead end, and no others", async (page) => {
  await paste(page, sok({ Pair: "#######\n#  $ .#\n#@  $ #\n# $ ..#\n#     #\n#######\n" }), "Pair");
  /** The cells with a red badge. */
  const marked = () =>
    page.locator("#board").evaluate((canvas) => {
      const [context, tile] = [canvas.getContext("2d"), canvas.width / 7];
      const colourOf = (cell) =>
        context.getImageData(((cell % 7) + 0.8) * tile, (Math.floor(cell / 7) + 0.34) * tile, 1, 1).data;
      return Array.from({ length: 42 }, (_, cell) => cell)
        .filter((cell) => `${colourOf(cell)}` === "217,45,32,255")
        .join();
    });
  await walk(page, "rrdL");
  await shows(page, "#status", /^Dead end: the marked box cannot reach a goal\./);
  await becomes(marked, "22");
  await press(page, "r");
  await becomes(marked, "");
  await walk(page, "rrdrU");
  await shows(page, "#status", /^Dead end: the 2 marked boxes cannot both reach goals\./);
  await becomes(marked, "10,11");
});

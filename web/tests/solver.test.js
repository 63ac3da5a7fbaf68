// The solver's card, and what a solve does to the rest of the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  downloaded,
  holdSolve,
  inMode,
  openFile,
  pageTest,
  paste,
  press,
  shows,
  thumbnail,
  walk,
} from "./browser.js";
import { BINARY } from "./harness.js";
import { CORNER, DETOUR, DETOUR_FOR_MOVES, DETOUR_FOR_PUSHES, HARD, sok } from "./levels.js";

pageTest("a result names its measure, claims no other, and stays with its level", async (page) => {
  await openFile(page, "two.sok", sok({ Detour: DETOUR, Corner: CORNER }));
  await page.selectOption("#minimize", "moves");
  await page.click("#solve");
  await shows(page, "#verdict", "Proved: the fewest moves is 9.");
  await shows(page, "#bounds", "At least 9 moves Best found 9 moves");
  await page.selectOption("#minimize", "moves,pushes");
  await shows(
    page,
    "#verdict",
    "Proved: the fewest moves is 9. Its 4 pushes are not proved to be the fewest.",
  );
  await page.selectOption("#minimize", "pushes");
  // The search may have come by a solution with fewer pushes, but has proved nothing about them.
  await shows(page, "#bounds", /^At least – pushes Best found [24] pushes$/);
  await shows(
    page,
    "#verdict",
    /^Solved in [24] pushes and \d+ moves, not proved to be the fewest pushes\.$/,
  );
  await page.selectOption("#minimize", "pushes,moves");
  await page.click("#solve");
  const proved = "Proved: the fewest pushes is 2, and with those the fewest moves is 11.";
  await shows(page, "#verdict", proved);

  await press(page, "n");
  assert.equal(await page.isVisible("#result"), false);
  await press(page, "p");
  await shows(page, "#verdict", proved);
  await page.reload();
  await shows(page, "#verdict", proved);
  assert.deepEqual(await page.locator("#solutions .proved").allTextContents(), ["2 pushes", "9 moves"]);
  await page.click("#solutions >> text=Best for moves");
  await shows(page, "#status", "A solution in 4 pushes and 9 moves.");
});

pageTest("an instant solve has no chart, replays, and downloads what can be read back", async (page) => {
  await paste(page, sok({ Corner: CORNER }), "Corner");
  await page.selectOption("#minimize", "pushes,moves");
  await page.click("#solve");
  await inMode(page, "replay");
  assert.equal(await page.isVisible("#chart"), false);
  await page.locator("#slider").fill("3");
  await shows(page, "#counts", "2 pushes 3 moves");
  await page.click("#push-back");
  await shows(page, "#counts", "1 push 2 moves");
  await page.click("#run");
  await shows(page, "#counts", "3 pushes 6 moves");
  const { name, text } = await downloaded(page, "#save-solution");
  assert.equal(name, "Corner-solution.sok");
  assert.equal(text, `Corner\n\n${CORNER}\nSolution 6/3\nrRRurD\n`);
});

pageTest("a hard solve goes on while the user looks around, and Stop keeps its best", async (page) => {
  await openFile(page, "two.sok", sok({ Hard: HARD, Corner: CORNER }));
  await page.selectOption("#minimize", "moves");
  await page.click("#solve");
  await thumbnail(page, "Hard").click();
  assert.equal(await page.textContent("#solve"), "Stop");
  await thumbnail(page, "Corner").click();
  await shows(page, "#elsewhere", "Still solving “Hard” Stop");
  await thumbnail(page, "Hard").click();
  await shows(page, "#upper", /\d/);
  await page.waitForSelector("#chart");
  await page.click("#solve");
  await shows(page, "#verdict", /^Stopped\. Solved in .* not proved to be the fewest moves/);
  await page.click("#mode-replay");
  await press(page, "End");
  assert.equal(await page.textContent("#moves"), await page.textContent("#upper"));
});

pageTest("Stop keeps a better solution that the player finished meanwhile", async (page) => {
  await paste(page, sok({ Detour: `${DETOUR}\nSolution\n${DETOUR_FOR_MOVES}` }), "Detour");
  await holdSolve(page);
  await page.click("#solve");
  await walk(page, DETOUR_FOR_PUSHES);
  await page.click("#solve");
  await shows(page, "#verdict", /^Stopped\. Solved in 2 pushes and 11 moves/);
  await shows(
    page,
    "#solutions",
    /^Best for pushes 2 pushes 11 moves.*Best for moves 4 pushes 9 moves.*Yours 2 pushes/,
  );
});

pageTest("a solve that ends leaves the board to the player", async (page) => {
  await paste(page, sok({ Detour: DETOUR }), "Detour");
  const answer = await holdSolve(page);
  await page.click("#solve");
  await walk(page, "ld");
  const best = { solution: DETOUR_FOR_MOVES, pushes: 4, moves: 9 };
  await answer({ status: "solved", message: "time limit reached", lower_bound: 2, ...best });
  await shows(page, "#verdict", /^Time limit reached\. Solved in 4 pushes/);
  await walk(page, DETOUR_FOR_PUSHES.slice(2));
  await shows(page, "#status", "Solved in 2 pushes and 11 moves.");
  // The player's solution meets the solver's bound.
  await shows(page, "#verdict", "Proved: the fewest pushes is 2.");
});

pageTest("downloads certificates that the command accepts, and offers none for moves", async (page) => {
  const boards = {
    Pair: "########\n#      #\n#@$$ . #\n#    . #\n#      #\n########\n",
    Stuck: "######\n#@$$.#\n#  #.#\n######\n",
  };
  for (const [title, expected] of [
    ["Pair", "optimal"],
    ["Stuck", "unsolvable"],
  ]) {
    await paste(page, sok({ [title]: boards[title] }), title);
    await page.click("#solve");
    await shows(page, "#verdict", /^Proved/);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-certificate")]);
    const line = execFileSync(BINARY, ["check", await download.path(), "--output", "jsonl"], {
      encoding: "utf8",
    });
    assert.deepEqual([download.suggestedFilename(), JSON.parse(line).status], [`${title}.cert`, expected]);
    await shows(page, "#toast", /^The certificate proves that/);
  }
  await thumbnail(page, "Pair").click();
  await page.selectOption("#minimize", "moves");
  assert.equal(await page.isVisible("#certificate"), false);
});

pageTest("Replay plays what a solve has just found, though an earlier solution was chosen", async (page) => {
  await paste(page, sok({ Detour: DETOUR }), "Detour");
  const answer = await holdSolve(page);
  await page.click("#solve");
  await walk(page, DETOUR_FOR_MOVES);
  await answer({
    status: "optimal",
    lower_bound: 2,
    solution: DETOUR_FOR_PUSHES,
    pushes: 2,
    moves: 11,
  });
  await page.click("#mode-replay");
  await shows(page, "#status", "A solution in 2 pushes and 11 moves.");

  await page.click("#solutions >> text=Yours");
  await press(page, "End");
  await page.click("#solve");
  await shows(page, "#verdict", /^Proved/);
  await shows(page, "#counts", "4 pushes 9 moves");
  await page.click("#mode-replay");
  await shows(page, "#status", "A solution in 2 pushes and 11 moves.");
});

pageTest("says why a certificate cannot be made, and shows an internal fault", async (page) => {
  await paste(page, sok({ Corner: CORNER }), "Corner");
  await page.click("#solve");
  await shows(page, "#verdict", /^Proved/);
  let answer = await holdSolve(page);
  await page.click("#save-certificate");
  await answer({ status: "optimal", lower_bound: 3, message: "no certificate: it is too large" });
  await shows(page, "#toast", "No certificate: it is too large.");
  await shows(page, "#verdict", "No certificate: it is too large. Proved: the fewest pushes is 3.");

  answer = await holdSolve(page);
  await page.click("#solve");
  await answer({ status: "unknown", lower_bound: 0, fault: "internal fault: a panic" });
  await shows(page, "#verdict", /^Internal fault: a panic\. Proved/);

  // The reports end with no result.
  answer = await holdSolve(page);
  await page.click("#solve");
  await answer({ lower_bound: 3 });
  await shows(page, "#verdict", /^Internal fault: the solver broke off\. Proved/);
});

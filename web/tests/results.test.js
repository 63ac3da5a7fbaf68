// The shared table of results, through the page's own API on either back end.

import assert from "node:assert/strict";
import { pageTest } from "./browser.js";
import { CASES, agrees } from "./table.js";

/** Does as the page does: reads the text, plays on its own board, and asks about the board that is left. */
async function ask({ call, text, options }) {
  const [{ backend }, { Board }] = await Promise.all([import("./backend.js"), import("./rules/board.js")]);
  const {
    level = 1,
    from = "",
    minimize,
    time_limit: seconds,
    work_limit,
    solution: moves,
    certificate,
  } = options;
  const entry = (await backend.read(text)).levels[level - 1];
  if (entry.error) return entry.error;
  const board = new Board(entry.board);
  for (const letter of from) board.step(letter);
  const question = { board: String(board), minimize, seconds, work_limit, moves, certificate };
  if (call === "hint") return backend.ask("hint", question);
  let last;
  await backend.solve(question, (report) => (last = report), new AbortController().signal);
  // The solver is sent a board alone, which is level 1 with no title.
  return { ...last, level: last.level + level - 1, title: last.title ?? (entry.title || null) };
}

pageTest("gives the whole results of the shared table", async (page) => {
  // The page sends neither moves to verify nor an opening, so it meets no illegal step in them.
  const cases = CASES.filter(({ call, error, options }) => call !== "verify" && !(error && options.from));
  assert.ok(cases.length > 15);
  for (const each of cases) {
    // An invalid level is turned away when it is read.
    if (each.expected?.status === "invalid")
      assert.equal(await page.evaluate(ask, each), each.expected.message);
    else await agrees(each, () => page.evaluate(ask, each));
  }
});

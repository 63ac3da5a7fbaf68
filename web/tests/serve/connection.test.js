// A server that goes away and comes back.

import assert from "node:assert/strict";
import { join } from "node:path";
import { downloaded, newTab, pageTest, paste, press, server, shows, walk } from "../browser.js";
import { readBack, serve } from "../harness.js";
import { CORNER, HARD, sok } from "../levels.js";

pageTest("says for as long as the server is gone, and still plays and downloads", async (first) => {
  let own = await serve();
  try {
    const page = await newTab(first.context(), own.url);
    await paste(page, sok({ Corner: `${CORNER}Author: Ann` }), "Corner");
    await paste(page, sok({ Hard: HARD }), "Hard");
    await page.selectOption("#minimize", "moves");
    await page.click("#solve");
    await shows(page, "#effort", /position/);
    await walk(page, "r");
    await own.stop();
    await shows(page, "#verdict", /^Minpush does not answer\./);

    await page.clock.install();
    await press(page, "n h");
    await shows(page, "#status", /^Move with/);
    await page.clock.fastForward(60_000);
    await shows(page, "#offline", /^minpush does not answer/);
    await walk(page, "rRRurD");
    const [level] = (await readBack(server, (await downloaded(page, "#save-solution")).text)).levels;
    assert.deepEqual(
      [level.title, level.board, level.notes, level.solution.lurd],
      ["Corner", CORNER, ["Author: Ann"], "rRRurD"],
    );

    await press(page, "r");
    await walk(page, "rdrU");
    own = await serve({ port: new URL(own.url).port });
    await shows(page, "#status", /^Dead end/);
    await press(page, "p");
    await shows(page, "#title", "Hard");
    assert.doesNotMatch(await page.innerText("body"), /does not answer/i);
  } finally {
    await own.stop();
  }
});

pageTest("a server started on another file shows that file, and the user's levels stay", async (first) => {
  let own = await serve();
  try {
    const page = await newTab(first.context(), own.url);
    await paste(page, sok({ Corner: CORNER }), "Corner");
    await own.stop();
    own = await serve({
      port: new URL(own.url).port,
      file: join(import.meta.dirname, "../../../examples/starter.sok"),
    });
    await page.reload();
    await shows(page, "#subtitle", /^1 of /);
    await shows(page, "#file-name", "starter.sok");
    await shows(page, "#own-levels .level", "Corner");
  } finally {
    await own.stop();
  }
});

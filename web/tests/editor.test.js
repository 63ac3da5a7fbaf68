// The editor, and downloads of what it makes.

import assert from "node:assert/strict";
import {
  becomes,
  clickCell,
  copied,
  downloaded,
  holds,
  middleOf,
  openFile,
  pageTest,
  paste,
  press,
  server,
  shelf,
  shows,
  thumbnail,
} from "./browser.js";
import { readBack } from "./harness.js";
import { CORNER, sok } from "./levels.js";

const secondRow = (page, expected) =>
  becomes(async () => (await page.inputValue("#edit-text")).split("\n")[1], expected, "the second row");

pageTest("a level drawn in the editor survives a reload, until it is deleted", async (page) => {
  await page.click("#new");
  await shows(page, "#status", /^Not a level yet/);
  for (const [brush, column] of Object.entries({ Player: 1, Box: 2, Goal: 5 })) {
    await page.click(`#tools >> text=${brush}`);
    await clickCell(page, column, 1, 9);
  }
  await page.fill("#edit-width", "8");
  await page.fill("#edit-title", "Mine");
  await page.reload();
  await shows(page, "#status", "Ready to play or solve.");
  assert.match(await copied(page, "#copy-level"), /^Mine\n\n#{8}\n#@\$ {2}\. #\n/);
  await page.click("#solve");
  await shows(page, "#verdict", "Proved: the fewest pushes is 3.");
  await clickCell(page, 3, 3, 8);
  assert.equal(await page.isVisible("#result"), false);
  await page.click("#edit-delete");
  await page.reload();
  await becomes(() => shelf(page), /^1 First steps/);
});

pageTest("undo and redo outlast a visit to Play and to another level", async (page) => {
  await openFile(page, "one.sok", sok({ Corner: CORNER }));
  await page.click("#mode-edit");
  await clickCell(page, 1, 1);
  await clickCell(page, 3, 1);
  await page.click("#mode-play");
  await thumbnail(page, "1 Corner").click();
  await page.click("#own-levels .level");
  await page.click("#mode-edit");
  await page.click("#edit-undo");
  await secondRow(page, "##    #");
  await press(page, "ControlOrMeta+z");
  await secondRow(page, "#     #");
  await press(page, "ControlOrMeta+Shift+z");
  await page.click("#edit-redo");
  await secondRow(page, "## #  #");
  await press(page, "z");
  await clickCell(page, 5, 1);
  await secondRow(page, "##   ##");
  assert.equal(await page.isDisabled("#edit-redo"), true);
});

pageTest("painting keeps the text in step, and a quick drag skips no cell", async (page) => {
  await page.click("#new");
  await page.click("#edit-text");
  await clickCell(page, 1, 1, 9);
  await secondRow(page, "##      #");
  await page.click("#edit-text");
  await press(page, "ControlOrMeta+End Backspace #");
  await secondRow(page, "##      #");

  await page.mouse.move(...(await middleOf(page, 2, 1, 9)));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(page, 6, 1, 9)));
  await page.mouse.up();
  await secondRow(page, "####### #");
  await press(page, "z");
  await secondRow(page, "##      #");
});

pageTest(
  "downloads keep the author and notes, and hold every level of the user's, finished or not",
  async (page) => {
    const notes = ["Comment: mind the wall", "Author: Ann"];
    await openFile(
      page,
      "one.sok",
      `Author: Ann\nFree for all to play\n\n${sok({ Corner: CORNER + notes[0] })}`,
    );
    await shows(page, "#subtitle", "1 of 1 · Ann");
    const file = await readBack(server, (await downloaded(page, "#save-level")).text);
    assert.deepEqual([file.header, file.levels[0].notes], [["Author: Ann", "Free for all to play"], notes]);

    await page.click("#mode-edit");
    await page.fill("#edit-title", "Renamed");
    await page.click("#new");
    await page.fill("#edit-text", "#####\n# $ #\n\n  .");
    await page.fill("#edit-author", "Bo");
    await page.fill("#edit-notes", "needs a player\n#@$.#");
    const unfinished = (await downloaded(page, "#save-level")).text;
    await page.click("#new");
    const { name, text } = await downloaded(page, "#save-own");
    assert.equal(name, "your-levels.sok");
    assert.deepEqual(
      (await readBack(server, text)).levels.map(({ title, notes, error }) => [title, notes, error !== null]),
      [
        ["Renamed", notes, false],
        ["Untitled", ["Author: Bo", "needs a player", "; #@$.#"], true],
        ["Untitled", [], true],
      ],
    );
    await press(page, "Escape");
    await paste(page, unfinished);
    await holds(page, "#edit-text", "#######\n#######\n## $ ##\n#     #\n#  .  #\n#######");
    await holds(page, "#edit-author", "Bo");
  },
);

async function resize(page, columns, rows) {
  for (const [field, value] of Object.entries({ "#edit-width": columns, "#edit-height": rows })) {
    await page.fill(field, String(value));
    await page.press(field, "Enter");
  }
}

pageTest("what a smaller size cuts off comes back with a larger one", async (page) => {
  await openFile(page, "one.sok", sok({ Corner: CORNER }));
  await page.click("#mode-edit");
  await resize(page, 4, 3);
  await holds(page, "#edit-text", "####\n#  #\n####");
  await shows(page, "#toast", /^What was cut off comes back/);
  await resize(page, 1, 1);
  await resize(page, 7, 5);
  await holds(page, "#edit-text", CORNER.trimEnd());

  // A change in between stays, and there is still one player.
  await resize(page, 7, 3);
  await page.click("#tools >> text=Player");
  await clickCell(page, 2, 1);
  await resize(page, 7, 5);
  await holds(page, "#edit-text", "#######\n# @   #\n#  $  #\n#    .#\n#######");
});

pageTest("a word in the text gets a message, and changes nothing", async (page) => {
  await paste(page, sok({ Corner: CORNER }), "Corner");
  await page.click("#mode-edit");
  await page.click("#edit-text");
  await press(page, "ControlOrMeta+End b p o p");
  await shows(page, "#status", /^“bpop” in row 5 is no part of a board\. Use # for a wall/);
  assert.equal(await page.isDisabled("#edit-undo"), true);
  await press(page, "Backspace Backspace Backspace Backspace");
  await shows(page, "#status", "Ready to play or solve.");
  await page.fill("#edit-text", "5#|#pb.#|5#");
  await page.reload();
  await holds(page, "#edit-text", "#####\n#@$.#\n#####");
});

pageTest("deleted levels come back in their places, at once or after a reload", async (page) => {
  for (const title of ["Old", "Middle", "New"]) await paste(page, sok({ [title]: CORNER }), title);
  for (const title of ["Middle", "Old"]) {
    await thumbnail(page, title).click();
    await page.click("#mode-edit");
    await page.click("#edit-delete");
  }
  await becomes(() => shelf(page), /^New, 1 First/);
  await page.click("#toast >> text=Undo");
  await shows(page, "#title", "Old");
  await page.reload();
  await shows(page, "#deleted", "Deleted “Middle” Bring back");
  await page.click("#bring-back");
  await holds(page, "#edit-text", CORNER.trimEnd());
  await page.reload();
  await becomes(() => shelf(page), /^New, Middle, Old, 1 First/);
  assert.equal(await page.isVisible("#deleted"), false);
});

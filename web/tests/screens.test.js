// Phones, touch and zoom.

import assert from "node:assert/strict";
import {
  PHONE,
  PHONE_ON_ITS_SIDE,
  becomes,
  holds,
  middleOf,
  openFile,
  pageTest,
  shows,
  walk,
} from "./browser.js";
import { CORNER, hall, sok } from "./levels.js";

/** Moves fingers from their first point to their last, as fast as a flick. */
async function touch(page, ...paths) {
  const devtools = await page.context().newCDPSession(page);
  const [start, steps] = [Date.now() / 1000, 4];
  const send = (type, step, fingers) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      timestamp: start + step / 100,
      touchPoints: fingers.map(([[x, y], [toX, toY]], id) => ({
        id,
        x: x + ((toX - x) * step) / steps,
        y: y + ((toY - y) * step) / steps,
      })),
    });
  await send("touchStart", 0, paths);
  for (let step = 1; step <= steps; step += 1) await send("touchMove", step, paths);
  await send("touchEnd", steps, []);
}

async function centreOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The controls of the stage, and the board, that do not lie wholly on the first screen. */
const offScreen = (page) =>
  page.locator("#stage :is(button, input, canvas#board):visible").evaluateAll((parts) =>
    parts
      .filter((part) => {
        const { left, right, bottom } = part.getBoundingClientRect();
        return left < 0 || right > document.documentElement.clientWidth || bottom + scrollY > innerHeight;
      })
      .map((part) => part.id || part.title),
  );

for (const [name, screen] of Object.entries({ upright: PHONE, "on its side": PHONE_ON_ITS_SIDE })) {
  pageTest(
    `a phone ${name} shows the board with all its controls, and tells the user's levels from the file's`,
    async (page) => {
      await openFile(page, "hall.sok", sok({ Hall: `${hall(20)}\nSolution\nR` }));
      for (const mode of ["replay", "edit", "play"]) {
        await page.tap(`#mode-${mode}`);
        assert.deepEqual(await offScreen(page), []);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width);
      }
      await page.tap("#new");
      assert.equal(await page.isVisible("#stage #edit-undo"), true);
      await shows(page, "#own-heading", "Your levels");
      const colours = await page
        .locator(".level")
        .evaluateAll((buttons) => buttons.map((each) => getComputedStyle(each).backgroundColor));
      assert.equal(new Set(colours).size, 2);
    },
    screen,
  );
}

pageTest(
  "plays by touch, loses no tap after a fast swipe, and switches theme",
  async (page) => {
    await openFile(page, "one.sok", sok({ Corner: CORNER }));
    await page.touchscreen.tap(...(await middleOf(page, 3, 1)));
    await shows(page, "#moves", "3");
    const undo = await centreOf(page, "#undo");
    await touch(page, [await middleOf(page, 1, 2), await middleOf(page, 6, 2)]);
    await page.touchscreen.tap(...undo);
    await page.touchscreen.tap(...undo);
    await shows(page, "#moves", "0");

    const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const dark = await background();
    await page.tap("#theme");
    assert.deepEqual([dark, await background()], ["rgb(20, 24, 31)", "rgb(244, 241, 234)"]);
  },
  { ...PHONE, colorScheme: "dark" },
);

pageTest("zoom follows the player, and clicks still find their cell", async (page) => {
  await openFile(page, "hall.sok", sok({ Hall: hall(100) }));
  while (await page.isEnabled("#zoom-in")) await page.keyboard.press("+");
  const [cell, { x, y, height }] = [76, await page.locator("#board").boundingBox()];
  await page.mouse.click(x + 1.5 * cell, y + 3.5 * cell);
  await shows(page, "#moves", "2");
  // The player stays two cells from the edge, so the last row on show is two steps on.
  await walk(page, "d".repeat(10));
  await page.mouse.click(x + 1.5 * cell, y + height - cell / 2);
  await shows(page, "#moves", "14");
  await page.mouse.wheel(0, -10_000);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.mouse.click(x + 1.5 * cell, y + 1.5 * cell);
  await shows(page, "#moves", "28");
  await page.keyboard.press("0");
  assert.equal(await page.isDisabled("#zoom-out"), true);
});

pageTest(
  "a pinch zooms, and paints nothing",
  async (page) => {
    await openFile(page, "hall.sok", sok({ Hall: hall(40) }));
    await page.tap("#mode-edit");
    const [x, y] = await centreOf(page, "#board");
    await touch(
      page,
      [
        [x - 20, y],
        [x - 80, y],
      ],
      [
        [x + 20, y],
        [x + 80, y],
      ],
    );
    await becomes(() => page.isEnabled("#zoom-out"), true);
    await holds(page, "#edit-text", hall(40).trimEnd());
  },
  PHONE,
);

pageTest(
  "a tap on a solution far below brings the board into view",
  async (page) => {
    await openFile(page, "one.sok", sok({ Corner: `${CORNER}\nSolution\nrRRurD` }));
    const top = async () => (await page.locator("#board").boundingBox()).y;
    await page.locator("#solutions").evaluate((list) => list.scrollIntoView());
    assert.ok((await top()) < 0);
    await page.tap("#solutions >> text=Best for pushes");
    await becomes(async () => (await top()) >= 0, true, "the board on the screen");
  },
  PHONE,
);

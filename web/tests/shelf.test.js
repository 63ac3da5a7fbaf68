// Getting levels in, and finding them again.

import assert from "node:assert/strict";
import {
  becomes,
  clickCell,
  copied,
  holds,
  inMode,
  newTab,
  openFile,
  pageTest,
  paste,
  press,
  site,
  shelf,
  shows,
  thumbnail,
  walk,
} from "./browser.js";
import { CORNER, corridor, sok } from "./levels.js";

pageTest("takes a dropped collection, and explains what it cannot play", async (page) => {
  const level = (id, row) => `<Level Id="${id}"><L>#####</L><L>${row}</L><L>#####</L></Level>`;
  const levels = level("One", "#@$.#") + level("Two", "# $.#") + level("Three", "#@.$#");
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "three.slc"));
    return data;
  }, `<?xml version="1.0"?><SokobanLevels><LevelCollection>${levels}</LevelCollection></SokobanLevels>`);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await becomes(() => shelf(page), "1 One, 2 Two, 3 Three");
  await thumbnail(page, "Two").click();
  await shows(page, "#status", /cannot be played.*no player/);
  await page.click("#mode-edit");
  await holds(page, "#edit-text", "#####\n# $.#\n#####");
  await thumbnail(page, "Three").click();
  await shows(page, "#status", /^This level has no solution/);
  await page.click("#paste");
  await page.fill("#paste-text", "Dear diary");
  await page.click("#paste-load");
  await shows(page, "#toast", /^No level found/);
});

pageTest("a broken paste leaves the collection open, and can be repaired", async (page) => {
  await openFile(page, "two.sok", sok({ One: corridor(1), Two: corridor(2) }));
  await paste(page, sok({ Broken: CORNER.replace("@", " ") }), "Broken");
  await inMode(page, "edit");
  await shows(page, "#status", "Not a level yet: no player.");
  assert.equal(await shelf(page), "Broken, 1 One, 2 Two");
  await press(page, "4");
  await clickCell(page, 1, 2);
  await shows(page, "#status", "Ready to play or solve.");
  await holds(page, "#edit-text", CORNER.trimEnd());
});

pageTest("every opened collection stays until it is closed", async (page) => {
  const names = async () => (await page.locator("#collection option").allTextContents()).join(", ");
  await openFile(page, "a.sok", sok({ One: corridor(1), Two: corridor(2) }));
  await press(page, "n");
  await paste(page, sok({ Three: corridor(3), Four: corridor(4) }), "Three");
  await openFile(page, "a.sok", sok({ One: corridor(1), Two: corridor(2) }));
  await shows(page, "#title", "Two");
  await openFile(page, "a.sok", sok({ Five: corridor(5) }));
  await becomes(names, "Samples, a.sok, Pasted, a.sok (2)");
  await page.click("#close-collection");
  await shows(page, "#title", "First steps");
  await page.click("#toast >> text=Undo");
  await shows(page, "#title", "Five");
  await page.click("#close-collection");
  await shows(page, "#toast", /^Closed/);
  await page.selectOption("#collection", "Pasted");
  await shows(page, "#title", "Three");
  await page.reload();
  await becomes(names, "Samples, Pasted, a.sok");
});

pageTest("finds a level among thousands by number or title", async (page) => {
  const titles = Array.from({ length: 2000 }, (_, index) =>
    index === 776 ? "Needle" : `Hay ${2000 - index}`,
  );
  await openFile(page, "many.sok", sok(Object.fromEntries(titles.map((title) => [title, CORNER]))));
  await press(page, "/ 1 6 2 3");
  await becomes(() => shelf(page), "378 Hay 1623, 1623 Hay 378");
  await press(page, "Enter");
  await shows(page, "#subtitle", "1,623 of 2,000");
  const [inner, outer] = await Promise.all(
    ["[aria-current]", "#levels"].map((it) => page.locator(it).boundingBox()),
  );
  assert.ok(inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height);
  await page.click("#file-levels >> text=1,522 earlier");
  await thumbnail(page, "1400 Hay").click();
  await shows(page, "#subtitle", "1,400 of 2,000");
  await page.locator("#levels").evaluate((levels) => levels.scrollTo(0, levels.scrollHeight));
  await thumbnail(page, "1900 Hay").waitFor();
  await page.fill("#find", "NEED");
  await becomes(() => shelf(page), "777 Needle");
  await page.fill("#find", "thread");
  await shows(page, "#none-found", "No level matches.");
});

pageTest("a link carries a level, and a title of HTML stays text", async (page) => {
  const title = `<img src=x onerror="document.title='run'"><b>bold</b> & #1`;
  await paste(page, `${CORNER}Title: ${title}\nAuthor: Zoë\n`, title);
  const link = await copied(page, "#copy-link");
  assert.match(link.replace(site.url, ""), /^#check=\w+&level=7w\/w5-w\/wp-b--w\/w4-gw\/7w&/);
  await page.click("#mode-edit");
  await page.click("#edit-delete");

  const tab = await newTab(page.context(), link);
  await shows(tab, "#title", title);
  await shows(tab, "#subtitle", "Your level · Zoë");
  await shows(tab, "#own-levels .level", title);
  assert.equal(await tab.locator("main img, #title *, #own-levels b").count(), 0);
  assert.equal(await tab.title(), `${title} · minpush`);
  for (const damaged of [`${site.url}#level=999999999w`, link.split("/w4")[0], link.slice(0, -3)]) {
    await tab.locator("#toast").evaluate((toast) => (toast.hidden = true));
    await tab.goto(damaged);
    await shows(tab, "#toast", /^This link is damaged/);
  }
  await thumbnail(tab, "First steps").click();
  await tab.goto(link);
  await shows(tab, "#title", title);
  assert.equal(await tab.locator("#own-levels .level").count(), 1);
});

pageTest("makes levels, each with its proved counts and a solution that wins it", async (page) => {
  await page.selectOption("#difficulty", "easy");
  for (const title of ["Easy 1", "Easy 2"]) {
    await page.fill("#find", "First");
    await page.click("#make");
    await shows(page, "#title", title);
    await shows(page, ".level[aria-current]", title);
  }
  const least = await page.textContent("#lower");
  assert.ok(Number(least) >= 6, least);
  await walk(page, await copied(page, "#copy-solution"));
  await shows(page, "#status", /^Solved in/);
  await page.click("#solve");
  await shows(page, "#effort", /position/);
  await shows(page, "#verdict", `Proved: the fewest pushes is ${least}.`);
});

pageTest("a level that is made has a proved best solution for each measure", async (page) => {
  // Finds a seed with which no one solution is best for both.
  await page.evaluate(async () => {
    const { generate } = await import("./api.js");
    for (let seed = 1; seed < 100; seed += 1) {
      const { for_pushes, for_moves } = await generate({ side: 7, boxes: 2, pushes: 6, seed });
      crypto.getRandomValues = () => [seed];
      if (for_pushes.pushes < for_moves.pushes) return;
    }
  });
  await page.selectOption("#difficulty", "easy");
  await page.click("#make");
  await shows(page, "#title", "Easy 1");
  const counts = (row) => page.locator("#solutions button").nth(row).locator("b").allTextContents();
  const [forPushes, forMoves] = [(await counts(0)).map(Number), (await counts(1)).map(Number)];
  assert.ok(forPushes[0] < forMoves[0] && forMoves[1] < forPushes[1], `${forPushes} ${forMoves}`);
  assert.deepEqual(await page.locator("#solutions .proved").allTextContents(), [
    `${forPushes[0]} pushes`,
    `${forMoves[1]} moves`,
  ]);
});

pageTest("of several files the good ones open, and the bad ones are named", async (page) => {
  const texts = {
    "a.sok": sok({ One: corridor(1) }),
    "diary.txt": "Dear diary",
    "b.sok": sok({ Two: corridor(2) }),
  };
  const file = ([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.setInputFiles("#file", Object.entries(texts).map(file));
  await becomes(() => shelf(page), "1 One, 2 Two");
  await shows(page, "#toast", /^“diary\.txt”: no level found(?!.*--)/);
});

pageTest("a foreign symbol in a pasted board gets one message, with no flag in it", async (page) => {
  for (const [title, board] of Object.entries({
    Floor: CORNER.replace("$ ", "$x"),
    Player: CORNER.replace("@", "x"),
  })) {
    await paste(page, sok({ [title]: board }), title);
    await shows(page, "#status", /^(?!.*--).*'x'.* The board shows what could be read\.$/);
    assert.equal(await page.isVisible("#toast"), false);
  }
  await press(page, "4");
  await clickCell(page, 1, 2);
  await shows(page, "#status", "Ready to play or solve.");
});

pageTest(
  "with no clipboard, as on plain HTTP, the text is selected for copying",
  async (page) => {
    await page.click("#copy-link");
    const selected = () =>
      page.evaluate(({ value, selectionStart, selectionEnd } = document.activeElement) =>
        value?.slice(selectionStart, selectionEnd),
      );
    await becomes(selected, /^http.*#check=.*title=First\+steps/);
  },
  { before: () => delete Navigator.prototype.clipboard },
);

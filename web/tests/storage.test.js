// The browser's storage: what the first release left there, two tabs, and storage that is full or off.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import {
  becomes,
  clickCell,
  downloaded,
  holds,
  inMode,
  newTab,
  openFile,
  pageTest,
  paste,
  press,
  server,
  shelf,
  shows,
  stub,
  thumbnail,
  walk,
} from "./browser.js";
import { readBack } from "./harness.js";
import { CORNER, corridor, sok } from "./levels.js";

const UNFINISHED = "#####\n#  .#\n#####\n";

pageTest("opens the levels, the place and the theme that version 0.1.0 stored", async (page) => {
  const stored = {
    "minpush draft 1700000000000": JSON.stringify({ title: "Old <b>one</b>", board: CORNER }),
    "minpush draft 1700000000001": JSON.stringify({ title: "", board: UNFINISHED }),
    "minpush draft 1700000000002": "{damaged",
    "minpush place": JSON.stringify({ draft: "minpush draft 1700000000000", editing: true }),
    "minpush theme": '"dark"',
  };
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  const tab = await newTab(page.context());
  await shows(tab, "#title", "Old <b>one</b>");
  await inMode(tab, "edit");
  await holds(tab, "#edit-text", CORNER.trimEnd());
  assert.match(await shelf(tab), /^Untitled, Old <b>one<\/b>, 1 First steps/);
  assert.equal(await tab.getAttribute("html", "data-theme"), "dark");
  await thumbnail(tab, "Untitled").click();
  await holds(tab, "#edit-text", UNFINISHED.trimEnd());
  const now = await tab.evaluate(() => ({ ...localStorage }));
  for (const key of Object.keys(stored).slice(0, 3)) assert.equal(now[key], stored[key]);
});

pageTest("two tabs follow each other's edits, games, wins and files", async (first) => {
  await paste(first, sok({ Corner: CORNER }), "Corner");
  await first.click("#mode-edit");
  const second = await newTab(first.context());
  await clickCell(first, 1, 1);
  await holds(second, "#edit-text", /^#+\n## {4}#\n/);
  await clickCell(second, 2, 1);
  await holds(first, "#edit-text", /^#+\n### {3}#\n/);

  await openFile(first, "two.sok", sok({ One: corridor(3), Two: corridor(2) }));
  await second.selectOption("#collection", "two.sok");
  await shows(second, "#title", "One");
  await walk(first, "rr");
  await shows(second, "#moves", "2");
  await walk(second, "r");
  await becomes(() => shelf(first), "Corner, won: 1 One, 2 Two");

  // Each tab comes back to its own level.
  await press(second, "n");
  await first.reload();
  await shows(first, "#title", "One");
});

pageTest(
  "a tab that missed another's edit keeps both versions",
  async (first) => {
    await paste(first, sok({ Corner: CORNER }), "Corner");
    await first.click("#mode-edit");
    const second = await newTab(first.context());
    await first.fill("#edit-title", "Newer");
    await becomes(() => second.evaluate(() => JSON.stringify({ ...localStorage })), /Newer/);
    await clickCell(second, 1, 1);
    await second.reload();
    await holds(second, "#edit-text", /^#+\n## {4}#\n/);
    assert.match(await shelf(second), /^Corner, Newer, 1 First/);
  },
  { before: () => addEventListener("storage", (event) => event.stopImmediatePropagation()) },
);

pageTest("full storage is reported until the work is saved", async (page) => {
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1; key += 1) {
      try {
        localStorage.setItem(`filler ${key}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await paste(page, sok({ Corner: CORNER }), "Corner");
  await shows(page, "#unsaved", /^Not saved: your levels\./);
  const devtools = await page.context().newCDPSession(page);
  const origin = new URL(page.url()).origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const notes = randomBytes(1_500_000)
    .toString("base64")
    .replace(/.{100}/g, "Note: $&\n");
  await openFile(page, "big.sok", sok({ Big: `${corridor(1)}${notes}` }));
  await shows(page, "#unsaved", /^Not saved: your levels and “big.sok”\./);

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await page.evaluate(() => localStorage.clear());
  await page.click("#unsaved-retry");
  await page.waitForSelector("#unsaved", { state: "hidden" });
  await page.reload();
  await becomes(() => shelf(page), "Corner, 1 Big");
});

pageTest(
  "without storage the page works, says so, offers a download, and asks before it closes",
  async (page) => {
    assert.equal(await page.isVisible("#unsaved"), false);
    await paste(page, sok({ Corner: CORNER }), "Corner");
    await walk(page, "rRRurD");
    await shows(page, "#unsaved", /^Not saved: your levels, games, and solutions\./);
    const { levels } = await readBack(server, (await downloaded(page, "#unsaved-download")).text);
    assert.deepEqual(
      levels.map(({ title, solution }) => [title, solution.lurd]),
      [["Corner", "rRRurD"]],
    );
    const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.reload()]);
    assert.equal(dialog.type(), "beforeunload");
  },
  {
    before: () => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage", "indexedDB"])
        Object.defineProperty(window, name, { get });
    },
  },
);

/** Holds up every write to the database, until the page goes. */
const keepDatabaseBusy = (page) =>
  page.evaluate(async () => {
    const request = indexedDB.open("minpush");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const store = request.result.transaction(["games", "records", "files"], "readwrite").objectStore("games");
    const spin = () => (store.get("").onsuccess = spin);
    spin();
  });

const pendingKeys = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("minpush pending")).length);

pageTest("a file, a win and a game outlast a reload while their writes are still queued", async (page) => {
  await keepDatabaseBusy(page);
  await openFile(page, "two.sok", sok({ One: corridor(2), Corner: CORNER }));
  await walk(page, "rr");
  await press(page, "n");
  await walk(page, "rR");
  await page.reload();
  await becomes(() => shelf(page), "won: 1 One, begun: 2 Corner");
  await shows(page, "#counts", "1 push 2 moves");
  await press(page, "p");
  await shows(page, "#status", "Your best: 2 pushes and 2 moves.");
  await becomes(() => pendingKeys(page), 0);
});

pageTest("a dead end that another tab finds late does not take back an undo", async (first) => {
  await paste(first, sok({ Corner: CORNER }), "Corner");
  const second = await newTab(first.context());
  await walk(first, "rdrU");
  await shows(second, "#status", /^Dead end/);
  await press(first, "z");
  await shows(second, "#moves", "3");

  // The second tab's answer comes after the undo is stored, and before it has heard of that.
  const late = await second.evaluateHandle(async () => {
    const { backend } = await import("./backend.js");
    const [{ ask }, late] = [backend, { isAsked: false, ...Promise.withResolvers() }];
    backend.ask = async (name, ...rest) => {
      const reply = await ask(name, ...rest);
      late.isAsked ||= reply.dead;
      if (reply.dead) await late.promise;
      return reply;
    };
    return late;
  });
  await stub(first, "check", { dead: false });
  await walk(first, "U");
  await becomes(() => late.evaluate(({ isAsked }) => isAsked), true);
  await first.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await press(first, "z");
  await becomes(() => pendingKeys(first), 0);
  await late.evaluate(({ resolve }) => resolve());
  await shows(second, "#status", /^Dead end/);
  await first.reload();
  await shows(first, "#counts", "0 pushes 3 moves");
  await shows(first, "#status", /^Move with/);
});

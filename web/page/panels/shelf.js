// The shelf: a choice of collection, a search, the user's own levels, and the collection's.

import { button, element, make, say, toast } from "../dom.js";
import { visit } from "../place.js";
import { nameOf, splitNotes } from "../rules/level.js";
import { canvas } from "../stage/view.js";
import { go, moved, state } from "../state.js";
import * as drafts from "../store/drafts.js";
import * as files from "../store/files.js";
import * as games from "../store/games.js";
import * as records from "../store/records.js";
import { themed } from "../theme.js";
import { figure } from "../words.js";
import { Thumbnails } from "./thumbnails.js";

/** @typedef {import("../rules/level.js").Level} Level */

const scroller = element("levels", HTMLElement);
const picker = element("collection", HTMLSelectElement);
const finder = element("find", HTMLInputElement);
const closeButton = button("close-collection", close);
const own = new Thumbnails(element("own-levels", HTMLElement), pick);
const filed = new Thumbnails(element("file-levels", HTMLElement), pick);

/** @type {import("../rules/level.js").Collection | null} */
let listed = null;
/** @type {Level[]} What the search found, the level of that number first. */
let found = [];

/** @param {Level} level */
function pick(level) {
  if (level !== state.level) go(level, state.mode === "edit" && level.draft ? "edit" : "play");
}

async function close() {
  const { key, name } = state.collection;
  if (!confirm(`Close “${name}”? Your games and solutions are kept.`)) return;
  visit(files.starting);
  const file = await files.remove(key);
  if (file) toast(`Closed “${name}”.`, async () => visit(await files.add(file)));
}

function listCollections() {
  const { key } = state.collection;
  // The one on show stays, though another tab may have closed it.
  const keys = [...new Set([files.starting.key, ...files.keys(), key])];
  picker.replaceChildren(...keys.map((value) => make("option", { value }, value || files.starting.name)));
  picker.value = key;
  closeButton.hidden = key === files.starting.key;
}

function showScore() {
  const { levels } = state.collection;
  const won = levels.filter(({ board }) => records.isWon(board)).length;
  say("score", won > 0 ? `✓ ${figure(won)}/${figure(levels.length)}` : figure(levels.length));
}

/** @param {Level} level */
const hasNumberSought = (level) => level.source?.number === Number(finder.value.replace(/[#,]/g, ""));

/** @param {Level[]} levels */
function sought(levels) {
  const words = finder.value.trim().toLowerCase();
  const wordsOf = (/** @type {Level} */ level) => `${nameOf(level)}\n${splitNotes(level.notes).author}`;
  return levels.filter(
    (level) => !words || hasNumberSought(level) || wordsOf(level).toLowerCase().includes(words),
  );
}

function listLevels() {
  const [ownFound, filedFound] = [sought(drafts.all), sought(state.collection.levels)];
  found = [...filedFound.filter(hasNumberSought), ...ownFound, ...filedFound];
  own.fill(ownFound);
  filed.fill(filedFound);
  element("own-heading", HTMLElement).hidden = element("own-levels", HTMLElement).hidden =
    ownFound.length === 0;
  element("file-heading", HTMLElement).hidden = filedFound.length === 0;
  element("none-found", HTMLElement).hidden = found.length > 0;
}

/** Marks the present level, and scrolls the shelf alone to it: `scrollIntoView` would move the page too. */
function reveal() {
  const current = own.reach(state.level) ?? filed.reach(state.level);
  scroller.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
  const [inner, outer] = [current?.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (!inner?.width) return;
  /** @type {(start: "left" | "top", end: "right" | "bottom") => number} */
  const toMiddle = (start, end) =>
    inner[start] >= outer[start] && inner[end] <= outer[end]
      ? 0
      : (inner[start] + inner[end] - outer[start] - outer[end]) / 2;
  scroller.scrollBy(toMiddle("left", "right"), toMiddle("top", "bottom"));
}

picker.addEventListener("change", async () => {
  const collection = await files.get(picker.value);
  if (collection) return visit(collection);
  toast("The browser no longer has that collection. Open its file again.");
  listCollections();
});

finder.addEventListener("input", () => {
  listLevels();
  if (finder.value) scroller.scrollTo(0, 0);
  else reveal();
});
finder.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !finder.value.trim() || found.length === 0) return;
  const [level] = found;
  finder.value = "";
  listLevels();
  pick(level);
  reveal();
  canvas.focus({ preventScroll: true });
});

moved.listen(() => {
  if (listed !== state.collection) {
    [listed, finder.value] = [state.collection, ""];
    say("file-name", listed.name);
    listCollections();
    showScore();
    listLevels();
  }
  if (finder.value && !found.includes(state.level)) {
    finder.value = "";
    listLevels();
  }
  reveal();
});
files.listed.listen(listCollections);
drafts.listed.listen(() => {
  listLevels();
  reveal();
});
drafts.edited.listen((level) => own.redraw(level));
games.changed.listen(({ board }) => [own, filed].forEach((list) => list.markAnew(board)));
records.changed.listen((board) => {
  [own, filed].forEach((list) => list.markAnew(board));
  showScore();
});
themed.listen(() => [own, filed].forEach((list) => list.redrawAll()));

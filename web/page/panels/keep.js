// Levels and solutions out: copy, download, and links.

import * as api from "../api.js";
import { button, element, make, toast } from "../dom.js";
import { Refusal, Unreachable } from "../errors.js";
import { nameOf } from "../rules/level.js";
import { toFragment } from "../rules/link.js";
import { plainSok } from "../rules/sok.js";
import { moved, state } from "../state.js";
import * as drafts from "../store/drafts.js";
import * as records from "../store/records.js";

/** @typedef {import("../rules/level.js").Level} Level */

const LONGEST_FILE_NAME = 60;

/**
 * @param {Level} level
 * @param {{header?: string[], moves?: string}} extras
 */
async function sok({ board, title, notes }, { header = [], moves } = {}) {
  try {
    return (await api.write({ board, title, header: header.join("\n"), notes: notes.join("\n"), moves }))
      .text;
  } catch (error) {
    // Work must get out even if it is unfinished, or the solver has gone.
    if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
    return plainSok({ board, title, header, notes, moves });
  }
}

/**
 * @param {string} what
 * @param {string} text
 */
async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied the ${what}.`);
  } catch {
    // There is no clipboard on plain HTTP, and elsewhere the browser may refuse it.
    const field = element("copy-text", HTMLTextAreaElement);
    field.value = text;
    element("copy-dialog", HTMLDialogElement).showModal();
    field.select();
  }
}

/**
 * @param {string} name
 * @param {string} suffix With the extension.
 * @param {string} text
 */
export function download(name, suffix, text) {
  const stem =
    name
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, LONGEST_FILE_NAME) ?? "level";
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: `${stem}${suffix}` }).click();
  URL.revokeObjectURL(href);
}

/** @param {string} [moves] */
async function downloadLevel(moves) {
  const { level } = state;
  const text = await sok(level, { header: level.source?.collection.header, moves });
  download(nameOf(level), moves ? "-solution.sok" : ".sok", text);
}

/**
 * Downloads levels as one file, each with its solution of the fewest pushes.
 * @param {string} name
 * @param {Level[]} levels
 */
export async function downloadLevels(name, levels) {
  const texts = [];
  for (const level of levels) {
    // Without a title, a level would take the last line of the one before for its own.
    const titled = { ...level, title: level.title.trim() || nameOf(level) };
    texts.push(await sok(titled, { moves: records.recordOf(level).best.pushes?.lurd }));
  }
  download(name, ".sok", texts.join("\n"));
}

const chosenMoves = () => records.solutionOf(state.level, state.choice)?.lurd ?? "";

const levelButtons = [
  button("copy-level", async () => copy("level", await sok(state.level))),
  button("copy-link", () => copy("link", new URL(toFragment(state.level), location.href).href)),
  button("save-level", () => downloadLevel()),
];
const ownButton = button("save-own", () => downloadLevels("your levels", drafts.all.toReversed()));
button("copy-solution", () => copy("solution", chosenMoves()));
button("save-solution", () => downloadLevel(chosenMoves()));

function refresh() {
  for (const each of levelButtons) each.disabled = state.level.board === "";
  ownButton.disabled = drafts.all.length === 0;
}

moved.listen(refresh);
drafts.listed.listen(refresh);

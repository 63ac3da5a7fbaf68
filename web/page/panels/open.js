// Levels in: open, paste, drop, and links. What was open before stays on the shelf.

import * as api from "../api.js";
import { button, element, takesText, toast } from "../dom.js";
import { Unreachable } from "../errors.js";
import { present, visit } from "../place.js";
import { levelOf } from "../rules/level.js";
import { fromFragment } from "../rules/link.js";
import { bestsOf } from "../rules/record.js";
import * as drafts from "../store/drafts.js";
import * as files from "../store/files.js";
import { learn } from "../store/records.js";
import { count, sentence } from "../words.js";

/**
 * A single level joins the user's own, unless it is there already. A broken one opens for repair.
 * @param {import("../rules/level.js").Level} level
 */
function adopt(level) {
  const { title, board, notes, solutions, error } = level;
  if (board === "") return toast(sentence(`this is not a level: ${error}`));
  learn(board, { best: bestsOf(solutions) });
  const twin = drafts.all.find(
    (draft) =>
      draft.board === board && draft.title === title && notes.every((note) => draft.notes.includes(note)),
  );
  const draft = twin ?? drafts.add(level);
  draft.misread = error ?? undefined;
  present(draft, error === null ? "play" : "edit");
}

/** @param {string} text */
async function openText(text) {
  if (text.trim() === "") return;
  const file = await api.read(text);
  if (file.levels.length === 1 && !file.note) return adopt(levelOf(file.levels[0]));
  visit(await files.add({ ...file, name: "Pasted" }));
  if (file.note) toast(sentence(file.note));
}

/**
 * A file's levels, if it has any, and what is wrong with it.
 * @param {File} picked
 * @returns {Promise<{file?: api.LevelFile, trouble: string | null}>}
 */
async function readFile(picked) {
  /** @param {string | null} cause */
  const named = (cause) => cause && `“${picked.name}”: ${cause}.`;
  try {
    const file = { ...(await api.read(picked)), name: picked.name };
    const isBroken = file.levels.every((level) => level.error !== null);
    return { file, trouble: named(file.note ?? (isBroken ? file.levels[0].error : null)) };
  } catch (error) {
    if (error instanceof Unreachable || !(error instanceof Error)) throw error;
    return { trouble: named(error.message) };
  }
}

/** @param {File[]} picked Several make one collection. */
async function openFiles(picked) {
  const results = await Promise.all(picked.map(readFile));
  const parts = results.flatMap(({ file }) => file ?? []);
  const levels = parts.flatMap((part) => part.levels);
  const whole =
    parts.length > 1 ? { name: count(parts.length, "files"), header: [], levels, note: null } : parts[0];
  if (whole) visit(await files.add(whole));
  const troubles = results.flatMap(({ trouble }) => trouble ?? []);
  if (troubles.length > 0) toast(troubles.join(" "));
}

/** @param {DataTransfer | null} data */
const openData = (data) =>
  data && (data.files.length ? openFiles([...data.files]) : openText(data.getData("text/plain")));

/** Opens the level in the page's address, if there is one. */
export function openLink() {
  const level = fromFragment(location.hash);
  if (!level) return;
  // The level is kept from here on, and a reload should stay wherever the user has gone since.
  history.replaceState(null, "", location.pathname + location.search);
  if (level.board === "") toast("This link is damaged, perhaps cut short, or its level is too large.");
  else adopt(level);
}

addEventListener("hashchange", openLink);

const picker = element("file", HTMLInputElement);
button("open", () => picker.click());
picker.addEventListener("change", () => {
  void openFiles([...(picker.files ?? [])]);
  picker.value = "";
});

const pasted = element("paste-text", HTMLTextAreaElement);
button("paste", () => {
  element("paste-dialog", HTMLDialogElement).showModal();
  pasted.select();
});
button("paste-load", () => openText(pasted.value));
document.addEventListener("paste", (event) => takesText(event.target) || openData(event.clipboardData));

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") void openData(event.dataTransfer);
  });
}

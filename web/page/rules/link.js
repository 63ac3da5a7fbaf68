// A level in the fragment of a link, in letters that mail and chat programs leave alone.

import { BOX, Board, GOAL } from "./board.js";
import { joinNotes, newLevel, splitNotes } from "./level.js";
import { fromText } from "./sketch.js";

/** @type {Record<string, string>} */
const LETTERS = { "#": "w", " ": "-", ".": "g", $: "b", "*": "B", "@": "p", "+": "P", "\n": "/" };
const SYMBOLS = Object.fromEntries(Object.entries(LETTERS).map(([symbol, letter]) => [letter, symbol]));

/**
 * FNV-1a of a link's fields, after decoding, since programs that pass a link on may encode it anew.
 * @param {URLSearchParams} fields
 */
function checksum(fields) {
  const bytes = new TextEncoder().encode(
    ["level", "title", "author"].map((key) => fields.get(key)).join("\n"),
  );
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(36);
}

/**
 * Whether a board is walled in at the top and the sides, but breaks off below.
 * @param {string} text
 */
function breaksOff(text) {
  const [board, rows] = [new Board(text), text.trimEnd().split("\n")];
  if (!/^[# ]*###[# ]*$/.test(rows[0]) || !rows.slice(0, -1).every((row) => /^ *#.*# *$/.test(row)))
    return false;
  if (board.player < 0) board.player = board.cells.findIndex((flags) => (flags & (BOX | GOAL)) !== 0);
  return board.player < 0 || [...board.inside()].some((cell) => board.place(cell).row === board.height - 1);
}

/** @param {import("./level.js").Level} level */
export function toFragment({ board, title, notes }) {
  const letters = Array.from(board.replace(/\n$/, ""), (symbol) => LETTERS[symbol]).join("");
  const rows = letters.replace(/(.)\1{2,}/g, (run, letter) => `${run.length}${letter}`);
  const { author } = splitNotes(notes);
  const words = new URLSearchParams(Object.entries({ title, author }).filter(([, value]) => value));
  const content = [`level=${rows}`, String(words)].filter(Boolean).join("&");
  // The checksum comes first, so that no cut can take it away.
  return `#check=${checksum(new URLSearchParams(content))}&${content}`;
}

/**
 * The level in a fragment, or null if it names none. Its board is empty if the link is damaged or too large.
 * @param {string} fragment
 */
export function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const isOurs = fragment.length > 1 && ["#check=", "#level="].some((start) => start.startsWith(fragment));
  if (!isOurs && !fields.has("level") && !fields.has("check")) return null;
  const letters = fields.get("level") ?? "";
  const text = Array.from(letters, (letter) => SYMBOLS[letter] ?? letter).join("");
  const isSound = /^[\d#$*@+._ |\n]+$/.test(text) && !/\d$/.test(text);
  const board = (isSound && fromText(text)) || "";
  // A link that was written by hand has no checksum. Its board is whole if another field follows.
  const isWhole = fields.has("check")
    ? fields.get("check") === checksum(fields)
    : [...fields.keys()].at(-1) !== "level" || !breaksOff(board);
  const oneLine = (/** @type {string} */ key) => fields.get(key)?.replace(/\s+/g, " ") ?? "";
  return newLevel({
    board: isWhole ? board : "",
    title: oneLine("title"),
    notes: joinNotes(oneLine("author"), []),
  });
}

// Numbers and messages as English.

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en");

/** @type {(number: number, plural: "pushes" | "moves" | "levels" | "positions" | "files") => string} */
export const nounFor = (number, plural) => (number === 1 ? plural.replace(/(?<=sh)es$|s$/, "") : plural);

/** @type {typeof nounFor} */
export const count = (number, plural) => `${figure(number)} ${nounFor(number, plural)}`;

/** @param {{pushes: number, moves: number}} length */
export const pushesAndMoves = ({ pushes, moves }) =>
  `${count(pushes, "pushes")} and ${count(moves, "moves")}`;

/** @param {string} text */
export const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

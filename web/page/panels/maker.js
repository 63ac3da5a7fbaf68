// "Make me a level": a new one joins the user's own, with what the generator has proved of it.

import * as api from "../api.js";
import { button, element } from "../dom.js";
import { present } from "../place.js";
import { newLevel } from "../rules/level.js";
import * as drafts from "../store/drafts.js";
import { learn } from "../store/records.js";

/** @type {Record<string, {side: number, boxes: number, pushes: number}>} */
const WISHES = {
  easy: { side: 7, boxes: 2, pushes: 6 },
  medium: { side: 8, boxes: 3, pushes: 14 },
  hard: { side: 10, boxes: 4, pushes: 28 },
};

const difficulty = element("difficulty", HTMLSelectElement);
const makeButton = button("make", make);

async function make() {
  const [label, name] = [makeButton.textContent, difficulty.selectedOptions[0].text];
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  Object.assign(makeButton, { disabled: true, textContent: "Making…" });
  try {
    const { board, for_pushes, for_moves } = await api.generate({ ...WISHES[difficulty.value], seed });
    const titles = new Set(drafts.all.map(({ title }) => title));
    let number = 1;
    while (titles.has(`${name} ${number}`)) number += 1;
    learn(board, { bounds: { pushes: for_pushes.pushes, moves: for_moves.moves } });
    const level = newLevel({ title: `${name} ${number}`, board, solutions: [for_pushes, for_moves] });
    present(drafts.add(level), "play");
  } finally {
    Object.assign(makeButton, { disabled: false, textContent: label });
  }
}

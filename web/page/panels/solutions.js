// The level's solutions: the best for each measure, and the player's own. A click replays one.

import { element, make } from "../dom.js";
import { present } from "../place.js";
import { MEASURES } from "../rules/record.js";
import { choose, chosen, moved, state } from "../state.js";
import * as drafts from "../store/drafts.js";
import * as records from "../store/records.js";
import { figure, nounFor } from "../words.js";

/** @type {[import("../state.js").Choice, string][]} */
const KINDS = [
  [{ whose: "best", measure: "pushes" }, "Best for pushes"],
  [{ whose: "best", measure: "moves" }, "Best for moves"],
  [{ whose: "own", measure: "pushes" }, "Yours"],
  [{ whose: "own", measure: "moves" }, "Yours for moves"],
];

const rows = KINDS.map(([choice]) =>
  make("button", {
    title: "Replay",
    onclick() {
      choose(choice);
      present(state.level, "replay");
    },
  }),
);

function refresh() {
  const record = records.recordOf(state.level);
  const { own, bounds } = record;
  const hasOneOwn = own.pushes?.lurd === own.moves?.lurd;
  const whose = own.pushes ? state.choice.whose : "best";
  const measure = whose === "own" && hasOneOwn ? "pushes" : state.choice.measure;
  element("solutions-card", HTMLElement).hidden = !record.best.pushes;
  KINDS.forEach(([choice, name], index) => {
    const [row, solution] = [rows[index], record[choice.whose][choice.measure]];
    row.hidden = !solution || (hasOneOwn && choice.whose === "own" && choice.measure === "moves");
    if (!solution) return;
    const lengths = MEASURES.map((each) => {
      const proof =
        solution[each] === bounds[each] ? { className: "proved", title: `Proved the fewest ${each}` } : {};
      return make("span", proof, make("b", {}, figure(solution[each])), ` ${nounFor(solution[each], each)}`);
    });
    row.ariaPressed = String(choice.whose === whose && choice.measure === measure);
    row.replaceChildren(make("span", {}, name), " ", lengths[0], " ", lengths[1]);
  });
}

element("solutions", HTMLElement).append(...rows);
for (const signal of [moved, chosen, records.changed, drafts.edited]) signal.listen(refresh);

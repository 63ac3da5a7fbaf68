// The solver's card. It shows where the chosen objective stands on the level's record, so no result can be
// taken for that of another measure or board.

import { button, element, say, toast } from "../dom.js";
import { Unreachable } from "../errors.js";
import { nameOf } from "../rules/level.js";
import { OBJECTIVES, firstOf, otherThan, standing } from "../rules/record.js";
import * as search from "../search.js";
import { choose, go, moved, state } from "../state.js";
import * as drafts from "../store/drafts.js";
import * as records from "../store/records.js";
import { keepSetting, setting } from "../store/settings.js";
import { count, figure, nounFor, pushesAndMoves, sentence } from "../words.js";
import { drawChart } from "./chart.js";
import { download } from "./keep.js";

/** @typedef {import("../api.js").Objective} Objective */

const minimize = element("minimize", HTMLSelectElement);
const seconds = element("seconds", HTMLSelectElement);
const solveButton = button("solve", () => (runningHere() ? search.stop() : solve()));
button("stop-elsewhere", search.stop);
button("save-certificate", () => search.start(state.level, "pushes", Number(seconds.value), true));

const runningHere = () => (search.running()?.board === state.level.board ? search.running() : null);
const objective = () => OBJECTIVES.find((each) => each === minimize.value) ?? "pushes";

function solve() {
  chooseBest();
  return search.start(state.level, objective(), Number(seconds.value));
}

/**
 * What is known, with the measure that each claim is about.
 * @param {import("../rules/record.js").BoardRecord} record
 * @param {Objective} wanted
 * @returns {[string, import("../dom.js").Tone]}
 */
function verdict(record, wanted) {
  if (record.unsolvable) return ["Proved: there is no solution.", "bad"];
  const { measure, solution, isFirstProved, isProved } = standing(record, wanted);
  if (!solution) return ["No solution found yet.", ""];
  if (!isFirstProved)
    return [`Solved in ${pushesAndMoves(solution)}, not proved to be the fewest ${measure}.`, ""];
  const other = otherThan(measure);
  const first = `Proved: the fewest ${measure} is ${figure(solution[measure])}`;
  if (wanted === measure) return [`${first}.`, "good"];
  if (isProved)
    return [`${first}, and with those the fewest ${other} is ${figure(solution[other])}.`, "good"];
  return [`${first}. Its ${count(solution[other], other)} are not proved to be the fewest.`, ""];
}

/** @param {import("../api.js").Report} report */
function effort({ seconds, nodes, memory }) {
  const time = seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
  const room = memory ? [`${figure(Math.ceil(memory / 2 ** 20))} MiB`] : [];
  return [time, count(nodes, "positions"), ...room].join(" · ");
}

function showControls() {
  const [here, anywhere] = [runningHere(), search.running()];
  if (here) minimize.value = here.objective;
  solveButton.textContent = here ? "Stop" : "Solve";
  solveButton.classList.toggle("stop", here !== null);
  solveButton.disabled = !here && state.level.error !== null;
  minimize.disabled = seconds.disabled = here !== null;
  element("elsewhere", HTMLElement).hidden = anywhere === here;
  say("elsewhere-name", anywhere ? `Still solving “${nameOf(anywhere.level)}”` : "");
}

function showResult() {
  const record = records.recordOf(state.level);
  const last = search.lastOn(state.level.board, objective());
  const { measure, solution, lower } = standing(record, objective());
  element("result", HTMLElement).hidden =
    !last && !record.unsolvable && Object.keys(record.bounds).length === 0;
  element("bounds", HTMLElement).hidden = record.unsolvable;
  for (const [id, value] of Object.entries({ lower, upper: solution?.[measure] })) {
    say(id, value === undefined ? "–" : figure(value));
    say(`${id}-measure`, nounFor(value ?? 0, measure));
  }
  // Certificates speak only of pushes.
  const isCertifiable = record.unsolvable || (measure === "pushes" && lower !== undefined);
  element("certificate", HTMLElement).hidden = !isCertifiable || runningHere() !== null;
  drawChart(record.unsolvable ? [] : (last?.history ?? []));
  const [text, tone] = verdict(record, objective());
  if (runningHere()) say("verdict", "Searching…");
  else if (last?.failure) say("verdict", `${sentence(last.failure.message)} ${text}`, "bad");
  else say("verdict", last?.ending && !tone ? `${sentence(last.ending)} ${text}` : text, tone);
  say("effort", last?.last ? effort(last.last) : "");
}

function refresh() {
  showControls();
  showResult();
}

/** @param {search.Search} search */
function saveCertificate({ level, last }) {
  if (!last?.certificate) return;
  download(nameOf(level), ".cert", last.certificate);
  // Its last line is its claim, which may be less than the solve's.
  const bound = last.certificate
    .trimEnd()
    .split("\n")
    .at(-1)
    ?.match(/^bound (\d+)/)?.[1];
  const claim =
    bound === undefined
      ? "there is no solution"
      : `every solution has at least ${count(Number(bound), "pushes")}`;
  toast(`The certificate proves that ${claim}. “minpush check” verifies it.`);
}

search.ended.listen(saveCertificate);
// The user may be waiting for a download, or looking at another level. A lost solver has a notice of its own.
search.ended.listen(({ board, failure, wantsCertificate }) => {
  if (!failure || failure instanceof Unreachable) return;
  if (wantsCertificate || board !== state.level.board) toast(sentence(failure.message));
});

const chooseBest = () => choose({ whose: "best", measure: firstOf(objective()) });

for (const [name, select] of /** @type {const} */ ([
  ["minimize", minimize],
  ["seconds", seconds],
])) {
  const kept = setting(name);
  if ([...select.options].some(({ value }) => value === kept)) select.value = kept;
  select.addEventListener("change", () => keepSetting(name, select.value));
}
minimize.addEventListener("change", () => {
  chooseBest();
  if (state.mode === "replay") go(state.level, "replay");
  refresh();
});
// A choice of solution holds for one level.
let chosenOn = state.level;
moved.listen(() => {
  if (chosenOn !== state.level) chooseBest();
  chosenOn = state.level;
});
for (const signal of [moved, search.changed, records.changed, drafts.edited]) signal.listen(refresh);

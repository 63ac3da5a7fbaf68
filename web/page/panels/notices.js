// What goes wrong: a notice for as long as the solver is gone or work is unsaved, and a toast for the rest.

import * as api from "../api.js";
import { button, element, say, toast } from "../dom.js";
import { Refusal, Unreachable } from "../errors.js";
import { state } from "../state.js";
import * as drafts from "../store/drafts.js";
import * as records from "../store/records.js";
import * as unsaved from "../store/unsaved.js";
import { sentence } from "../words.js";
import { downloadLevels } from "./keep.js";

say("remedy", api.remedy);
api.reachable.listen((isReachable) => (element("offline", HTMLElement).hidden = isReachable));

function showUnsaved() {
  const names = unsaved.names();
  element("unsaved", HTMLElement).hidden = names.length === 0;
  say("unsaved-names", new Intl.ListFormat("en").format(names));
}

unsaved.changed.listen(showUnsaved);
button("unsaved-retry", unsaved.retry);
button("unsaved-download", () => {
  const worked = state.collection.levels.filter((level) => level === state.level || records.has(level.board));
  return downloadLevels("your work", [...drafts.all.toReversed(), ...worked]);
});
addEventListener("beforeunload", (event) => unsaved.names().length > 0 && event.preventDefault());

// Every request that fails ends up here. One that the page itself dropped is no failure.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  const needsNoWord = reason?.name === "AbortError" || reason instanceof Unreachable;
  if (needsNoWord || reason instanceof Refusal) event.preventDefault();
  if (!needsNoWord) toast(reason instanceof Refusal ? sentence(reason.message) : String(reason?.message));
});

// Deleting a level of the user's own, and bringing it back.

import { button, element, say, toast } from "../dom.js";
import { present, visit } from "../place.js";
import { nameOf } from "../rules/level.js";
import { moved, state } from "../state.js";
import * as drafts from "../store/drafts.js";
import * as trash from "../store/trash.js";

const deleteButton = button("edit-delete", remove);
button("bring-back", bringBack);

function remove() {
  const { level } = state;
  drafts.remove(level);
  if (drafts.all.length > 0) present(drafts.all[0], "play");
  else visit(state.collection);
  toast(`Deleted “${nameOf(level)}”.`, bringBack);
}

function bringBack() {
  const level = drafts.bringBack();
  if (level) present(level, "edit");
}

function refresh() {
  const last = drafts.lastDeleted();
  deleteButton.disabled = !state.level.draft;
  element("deleted", HTMLElement).hidden = !last;
  say("deleted-name", last ? `Deleted “${nameOf(last)}”` : "");
}

for (const signal of [moved, drafts.listed, trash.changed]) signal.listen(refresh);

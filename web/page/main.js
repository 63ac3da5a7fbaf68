// Starts the page. Each part wires itself to the document and to the signals of the data that it shows.

import { toast } from "./dom.js";
import "./panels/deleted.js";
import "./panels/keep.js";
import "./panels/maker.js";
import "./panels/notices.js";
import { openLink } from "./panels/open.js";
import "./panels/shelf.js";
import "./panels/solutions.js";
import "./panels/solver.js";
import { restore } from "./place.js";
import "./stage/modes.js";
import { startingNote } from "./store/files.js";
import { sentence } from "./words.js";

await restore();
if (startingNote) toast(sentence(startingNote));
openLink();

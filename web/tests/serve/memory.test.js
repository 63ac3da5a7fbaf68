// `minpush serve` under a tight memory limit.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { serve } from "../harness.js";
import { HARD, hall } from "../levels.js";

const MEBIBYTES = Number(process.env.MEBIBYTES ?? 64);

test(
  "holds its memory limit under the largest requests that it takes",
  { skip: process.platform !== "linux" },
  async (t) => {
    const server = await serve({ flags: ["--memory-limit", `${MEBIBYTES}M`] });
    t.after(server.stop);
    async function post(name, question) {
      const body = typeof question === "string" ? question : JSON.stringify(question);
      const response = await fetch(`${server.url}api/${name}`, { method: "POST", body });
      return { status: response.status, text: await response.text() };
    }
    const peak = () => readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;

    const refusal = (await post("check", { board: hall(510) })).text;
    const cells = Number(refusal.match(/up to (\d+) cells under this --memory-limit/)[1]);
    const [side, bytes] = [Math.floor(Math.sqrt(cells)), cells * 64];
    const filled = (part, length = bytes) => part.repeat(length / part.length);
    const open = hall(side)
      .replace("@$.", "@ .")
      .replace(/(\n#.*\n#.*\n# {2}) /, "$1$$");
    const crowded = hall(side).replace(/\n#( +)#\n#\1#\n#\1#/g, (rows, { length }) =>
      ["  ", " $", " ."].map((pair) => `\n#${filled(pair, length - 1).padEnd(length)}#`).join(""),
    );
    const small = "#####\n#@$.#\n#####\n";

    const solve = post("solve", { board: HARD, minimize: "moves", seconds: 2 });
    for (const [name, question, expected] of [
      ["check", `{"board":"#@$.#","extra":[${filled("0,")}0]}`, 200],
      ["check", { board: `@$${filled(".")}` }, 422],
      ["check", { board: crowded }, 200],
      ["reach", { board: open, from: 3 * side + 3 }, 200],
      ["write", { board: small, notes: filled("a\n", bytes / 2) }, 422],
      ["write", { board: small, notes: filled("a", bytes - 1000) }, 200],
      ["read", filled(`${small}\n`), 200],
      ["read", small + filled("Note: a\n"), 422],
      ["read", small + filled("\u0001", bytes - 1000), 200],
      ["read", `[${filled("0,")}0]`, 422],
      ["read", filled(`${side}#|#@$.${side - 5}-#|${side - 3}(#${side - 2}-#|)${side}#\n\n`, 50_000), 200],
      ["read", "9000#|#@$900000.#|9000#", 200],
      ["read", "9000#|#@$.8995-#|9000(#8998-#|)9000#", 200],
      ["read", "3#|#@#|#$#|#.#|20000000(#-#|)3#", 200],
    ]) {
      const what = `${name} ${JSON.stringify(question).slice(0, 60)}`;
      for (const { status, text } of await Promise.all(Array.from({ length: 6 }, () => post(name, question))))
        assert.equal(status, expected, `${what}: ${text.slice(0, 200)}`);
      t.diagnostic(`${peak().toFixed(0)} MiB after ${what}`);
      assert.ok(peak() <= 1.1 * MEBIBYTES, `${peak()} MiB after ${what}`);
    }
    assert.equal((await solve).status, 200);
  },
);

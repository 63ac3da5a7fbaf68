// The server's files, answers and guards, without a browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { BINARY, eventually, readBack, serve } from "../harness.js";
import { HARD } from "../levels.js";

const folder = mkdtempSync(join(tmpdir(), "minpush-"));
writeFileSync(join(folder, "given.sok"), "Given\n\n#####\n#@$.#\n#####\n");
writeFileSync(join(folder, "other.sok"), "Other\n\n#####\n#@$.#\n#####\n");
const server = await serve({ file: join(folder, "given.sok") });
const { hostname, port, origin } = new URL(server.url);
after(() => {
  server.stop();
  rmSync(folder, { recursive: true });
});

/** Unlike `fetch`, this sends the path and the headers as they are given. */
async function statusOf(path, headers = {}, method = "GET") {
  const sent = request({
    hostname,
    port,
    path,
    headers,
    method,
    setHost: !("host" in headers),
    agent: false,
  });
  sent.flushHeaders();
  const [response] = await once(sent, "response");
  sent.destroy();
  return response.statusCode;
}

const post = (name, question, signal) =>
  fetch(`${server.url}api/${name}`, { method: "POST", body: JSON.stringify(question), signal });

test("serves the given file's levels and no other file", async () => {
  assert.equal(hostname, "127.0.0.1");
  const { name, levels } = await (await fetch(`${server.url}api/levels`)).json();
  assert.deepEqual([name, levels.map((level) => level.title)], ["given.sok", ["Given"]]);
  for (const path of ["/other.sok", "/../other.sok", join(folder, "other.sok"), "/package.json"]) {
    assert.equal(await statusOf(path), 404, path);
  }
});

test("has every script and style sheet of the page built in", async () => {
  const page = join(import.meta.dirname, "../../page");
  const names = readdirSync(page, { recursive: true }).filter((name) => /\.(js|css)$/.test(name));
  assert.ok(names.includes("main.js"));
  for (const name of names) {
    assert.equal(await (await fetch(server.url + name)).text(), readFileSync(join(page, name), "utf8"), name);
  }
});

test("gives the rows of a broken board, and the collection's author to a level with none", async () => {
  const text = "Author: Ann\n\nOne\n\n#####\n# $.#\n#####\n\n#####\n#@$.#\n#####\nTitle: Two\nAuthor: Bo\n";
  const row = (id) => `<Level Id="${id}"><L>#####</L><L># $.#</L><L>#####</L></Level>`;
  const slc = `<SokobanLevels><LevelCollection Copyright="Cy">${row("Three")}</LevelCollection></SokobanLevels>`;
  const levels = [...(await readBack(server, text)).levels, ...(await readBack(server, slc)).levels];
  assert.deepEqual(
    levels.map(({ title, board, rows, notes }) => [title, board, rows, notes]),
    [
      ["One", "", "#####\n# $.#\n#####\n", ["Author: Ann"]],
      ["Two", "#####\n#@$.#\n#####\n", null, ["Author: Bo"]],
      ["Three", "", "#####\n# $.#\n#####\n", ["Author: Cy"]],
    ],
  );
});

test("refuses a foreign Host or Origin", async () => {
  for (const host of [`localhost:${port}`, "127.0.0.1:9", "[::1]"])
    assert.equal(await statusOf("/", { host }), 200);
  for (const host of [`site.example:${port}`, "localhost.site.example", "127.0.0.1:1.site.example"]) {
    assert.equal(await statusOf("/api/levels", { host }), 403, host);
  }
  assert.equal(await statusOf("/api/levels", { origin }), 200);
  for (const origin of ["http://site.example", "null", "http://127.0.0.1:9"]) {
    assert.equal(await statusOf("/api/check", { origin }, "POST"), 403, origin);
  }
});

test("refuses an oversized request and bad questions", async () => {
  assert.equal(await statusOf("/api/read", { "content-length": 17 * 2 ** 20 }, "POST"), 413);
  const board = "#@$ .#";
  const wide = `@$.${" ".repeat(250_000)}`;
  for (const [name, question] of [
    ["check", []],
    ["check", { board: "#$.#" }],
    ["check", { board: wide }],
    ["reach", { board, from: 1e15 }],
    ["route", { board, from: 1, to: -1 }],
    ["solve", { board, seconds: 1, minimize: "effort" }],
  ]) {
    assert.equal((await post(name, question)).status, 422, JSON.stringify(question).slice(0, 80));
  }
});

test("caps solves, and cancels those whose page has gone", async () => {
  const leaving = new AbortController();
  const hard = { board: HARD, minimize: "moves", seconds: 600 };
  const running = await Promise.all([1, 2].map(() => post("solve", hard, leaving.signal)));
  const easy = async () => (await post("solve", { board: "#@$ .#", seconds: 10 })).status;
  assert.deepEqual([...running.map((response) => response.status), await easy()], [200, 200, 429]);
  assert.equal((await (await post("hint", { board: "#@$ .#" })).json()).solution, "RR");
  leaving.abort();
  await eventually(
    async () => (await easy()) === 200,
    () => "the solves to end",
  );
});

test("says that a port is in use", () => {
  const { status, stderr } = spawnSync(BINARY, ["serve", "--port", port], {
    encoding: "utf8",
    timeout: 30_000,
  });
  assert.equal(status, 2);
  assert.match(stderr, new RegExp(`port ${port} is in use.*--port`));
});

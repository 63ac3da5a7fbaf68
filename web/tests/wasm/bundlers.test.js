// A small game, built with no configuration by each bundler, gets a hint in a real browser.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { createServer } from "vite";
import { launch, serveFiles } from "../harness.js";
import { CORNER } from "../levels.js";
import { file, folder, run, tool } from "./project.js";

const GAME = `import { Position, minPushes } from "minpush";
  const position = new Position(${JSON.stringify(CORNER)});
  const atOnce = [position.move("ArrowRight"), minPushes(["SB.T"])];
  position.hint({ timeLimit: 60 }).then(({ pushes }) => console.log("played", [...atOnce, pushes].join()));`;
const PLAYED = "played r,2,3";

mkdirSync(join(folder, "src"));
file("src/index.js", GAME);
file("index.html", '<!doctype html><script type="module" src="./src/index.js"></script>');

const [files, browser] = await Promise.all([serveFiles(folder), launch()]);
after(() => Promise.all([files.stop(), browser.close()]));

async function plays(url) {
  const page = await browser.newPage();
  const [message] = await Promise.all([
    Promise.race([
      page.waitForEvent("console", (line) => line.text().startsWith("played")),
      new Promise((_, reject) => page.on("pageerror", reject)),
    ]),
    page.goto(url),
  ]);
  assert.equal(message.text(), PLAYED);
  await page.close();
}

function playsScript(path) {
  file("script.html", `<!doctype html><script src="${path}"></script>`);
  return plays(`${files.url}script.html`);
}

test("with no bundler", () => {
  const script = GAME.replace('"minpush"', '"./node_modules/minpush/index.js"');
  file("plain.html", `<!doctype html><script type="module">${script}</script>`);
  return plays(`${files.url}plain.html`);
});

test("built by Vite", async () => {
  run(tool("vite"), "build", "--logLevel", "error");
  const built = await serveFiles(join(folder, "dist"));
  await plays(built.url).finally(built.stop);
});

test("served by Vite", async () => {
  const server = await createServer({
    root: folder,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  await server.listen();
  await plays(server.resolvedUrls.local[0]).finally(server.close);
});

test("built by webpack", () => {
  run(tool("webpack"), "--stats", "errors-only");
  return playsScript("dist/main.js");
});

test("built by esbuild, for a browser and for Node.js", async () => {
  const build = (...flags) => run(tool("esbuild"), "src/index.js", "--bundle", "--log-level=error", ...flags);
  build("--outfile=game.js");
  await playsScript("game.js");
  build("--outfile=game.cjs", "--platform=node");
  assert.equal(run(process.execPath, "game.cjs"), `${PLAYED}\n`);
});

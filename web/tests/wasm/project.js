// A project in a folder of its own, with the npm package installed from its tarball.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DIST } from "../harness.js";

export const folder = mkdtempSync(join(tmpdir(), "minpush-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Writes a file into the project. */
export function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export const run = (command, ...flags) =>
  execFileSync(command, flags, { cwd: folder, encoding: "utf8", timeout: 120_000 });

/** A command of web/package.json's packages. */
export const tool = (name) => join(import.meta.dirname, "../../node_modules/.bin", name);

file("package.json", '{"type": "module"}');
const tarball = readdirSync(DIST).find((name) => /^minpush-[\d.]+\.tgz$/.test(name));
run("npm", "install", "--offline", "--no-audit", "--silent", join(DIST, tarball));

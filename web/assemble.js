// The last step of `web/build`: puts the site and the package together in web/dist/, round the built bindings.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { deflateRawSync, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const bindings = resolve(process.argv[2]);
const web = fileURLToPath(new URL(".", import.meta.url));
const [site, pack] = [join(web, "dist"), join(web, "dist", "package")];
const module = readFileSync(join(bindings, "minpush_bg.wasm"));
const LICENCES = ["LICENSE-APACHE", "LICENSE-MIT", "LICENSE-THIRD-PARTY"];

/** @type {(from: string, to: string, leftOut?: RegExp) => void} */
const copy = (from, to, leftOut) =>
  cpSync(resolve(web, from), to, { recursive: true, filter: (path) => !leftOut?.test(path) });

/** @type {(folder: string, leftOut: RegExp) => void} */
function addEngine(folder, leftOut) {
  copy("engine", join(folder, "engine"), leftOut);
  copy(bindings, join(folder, "engine"));
  for (const name of LICENCES) copy(join("..", name), join(folder, name));
}

/** @type {(path: string, options: import("esbuild").BuildOptions) => string} A script with all that it imports. */
const bundled = (path, options) =>
  buildSync({ entryPoints: [path], bundle: true, minify: true, target: "es2020", ...options, write: false })
    .outputFiles[0].text;

/** Puts the module and the workers inside the package's embedded.js, in place of their files. */
function embed() {
  const workers = {
    browserWorker: bundled(join(pack, "engine/browser-worker.js"), { format: "iife" }),
    nodeWorker: bundled(join(pack, "engine/node-worker.js"), { platform: "node" }),
  };
  const define = {
    "BUILT.workers": JSON.stringify(workers),
    "BUILT.module": JSON.stringify(deflateRawSync(module, { level: 9 }).toString("base64")),
  };
  const script = bundled(join(web, "package/embedded.js"), { format: "esm", define });
  writeFileSync(join(pack, "embedded.js"), script);
  for (const name of ["browser-worker.js", "node-worker.js", "minpush_bg.wasm"])
    rmSync(join(pack, "engine", name));
  const notice = readFileSync(join(web, "node_modules/fflate/LICENSE"), "utf8");
  appendFileSync(join(pack, "LICENSE-THIRD-PARTY"), `\n\n==== fflate, from npm ====\n\n${notice}`);
  return script;
}

function makePackage() {
  copy("package", pack, /built\.d\.ts$/);
  addEngine(pack, /\.d\.ts$/);
  copy("../docs/javascript.md", join(pack, "README.md"));
  const version = readFileSync(join(web, "../Cargo.toml"), "utf8").match(/^version = "(.*)"/m)?.[1];
  const manifest = JSON.parse(readFileSync(join(pack, "package.json"), "utf8"));
  writeFileSync(join(pack, "package.json"), JSON.stringify({ ...manifest, version }, null, 2));
}

/** The module's answers that never change, as files. */
async function addFixedAnswers() {
  const { start, callHere } = await import(pathToFileURL(join(pack, "engine/calls.js")).href);
  start(await WebAssembly.compile(new Uint8Array(module)));
  for (const name of ["art", "levels"])
    writeFileSync(join(site, `${name}.json`), callHere({ name: `page/${name}` }));
  writeFileSync(join(site, "icon.svg"), JSON.parse(callHere({ name: "page/icon" })));
}

/** Tells the service worker its files. Any change to them changes it, which makes browsers fetch the new build. */
function listFiles() {
  const files = readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(site, name)).isFile() && !/^(package|LICENSE|offline\.js)/.test(name))
    .map((name) => name.replaceAll(sep, "/"))
    .sort();
  const hash = createHash("sha256");
  for (const name of files) hash.update(name).update(readFileSync(join(site, name)));
  const build = JSON.stringify({ version: hash.digest("hex").slice(0, 16), files });
  const path = join(site, "offline.js");
  writeFileSync(path, readFileSync(path, "utf8").replace(/(?<=const BUILD = ).*/, `${build};`));
}

rmSync(site, { recursive: true, force: true });
mkdirSync(pack, { recursive: true });
makePackage();
const embedded = embed();
copy("page", site, /(http\.js|samples\.sok)$/);
copy("site", site);
addEngine(site, /(\.d\.ts|node(-worker)?\.js)$/);
await addFixedAnswers();
listFiles();
const tarball = execFileSync("npm", ["pack", "--silent", "--pack-destination", site], {
  cwd: pack,
  encoding: "utf8",
});
rmSync(pack, { recursive: true });

console.log(`web/dist/ has the site and ${tarball.trim()}`);
for (const [name, content] of Object.entries({ "the module": module, "the package's copy of it": embedded }))
  console.log(`${name} is ${content.length} bytes, and ${gzipSync(content, { level: 9 }).length} with gzip`);

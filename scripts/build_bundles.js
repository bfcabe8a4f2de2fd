// Builds static/bundles/, which is committed so that running the game needs no Node.
//   --watch  rebuilds at each change, with source maps
//   --check  writes nothing, and fails unless the folder holds exactly what a build would write

import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";

import browserslist from "browserslist";
import * as esbuild from "esbuild";

const BUNDLES = "static/bundles";

const { values: flags } = parseArgs({
  options: { watch: { type: "boolean" }, check: { type: "boolean" } },
});

// Each browser's versions come newest first, so the map is left with the oldest.
const oldest = new Map(browserslist().map((browser) => browser.split(" ")));

const options = {
  // Each file at the top of these folders is a bundle. What they import is in the folders below.
  entryPoints: ["static/js/*.js", "static/css/*.css"],
  entryNames: "[name]",
  outdir: BUNDLES,
  bundle: true,
  minify: true,
  // An entry that imports and exports nothing comes out as a valid classic script too.
  format: "esm",
  charset: "utf8",
  target: [...oldest].map(([name, version]) => name.replace("ios_saf", "ios") + version),
  external: ["./static/fonts/*"],
};

async function check() {
  const { outputFiles } = await esbuild.build({ ...options, write: false });
  const leftOver = new Set(existsSync(BUNDLES) ? readdirSync(BUNDLES) : []);
  const faults = [];
  for (const { path, text } of outputFiles) {
    const name = basename(path);
    if (!leftOver.delete(name)) faults.push(`${name} is missing`);
    else if (readFileSync(path, "utf8") !== text) faults.push(`${name} is stale`);
  }
  for (const name of leftOver) faults.push(`${name} is left over`);
  for (const fault of faults) console.error(`${join(BUNDLES, fault)}. Run: npm run build`);
  if (faults.length) process.exitCode = 1;
}

if (flags.check) {
  await check();
} else if (flags.watch) {
  const context = await esbuild.context({ ...options, sourcemap: "inline", logLevel: "info" });
  await context.watch();
} else {
  rmSync(BUNDLES, { recursive: true, force: true });
  await esbuild.build(options);
}

// Runs the named benchmarks, or all of them. scripts/bench sets up what they need.

import fs from "node:fs";
import os from "node:os";
import { BINARY, run } from "../support/index.js";
import { demos } from "./demos.js";
import { draw } from "./draw.js";
import { editing } from "./editing.js";
import { figures } from "./figures.js";
import { frames } from "./frames.js";
import { heavy } from "./heavy.js";
import { install } from "./install.js";
import { limits } from "./limits.js";
import { builds, preview, rich, scale } from "./pages.js";
import { search } from "./search.js";
import { stages } from "./stages.js";
import { start } from "./start.js";
import { swap } from "./swap.js";

const BENCHMARKS = {
  builds,
  preview,
  start,
  demos,
  figures,
  draw,
  heavy,
  stages,
  frames,
  editing,
  swap,
  scale,
  rich,
  search,
  limits,
  install,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (!names.every((name) => Object.hasOwn(BENCHMARKS, name))) {
  console.error(`usage: scripts/bench [${Object.keys(BENCHMARKS).join("] [")}]`);
  process.exit(2);
}

console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}`);
for (const [program, flag] of [
  ["hugo", "version"],
  ["mdbook", "--version"],
]) {
  console.log((await run(program, [flag])).stdout.trim());
}
console.log(`playdoc's binary: ${(fs.statSync(BINARY).size / 1e6).toFixed(1)} MB`);
for (const name of names) await BENCHMARKS[name]();

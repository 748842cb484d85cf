// `cargo install` from git with nothing compiled, for the last commit and for the first release.

import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { ROOT, run, temporaryFolder } from "../support/index.js";
import { printTable, timed } from "./measure.js";

const TIMED_COMPILER = `${ROOT}/site-tests/bench/timed-compiler`;

/** Each package with the CPU seconds of its Rust and C, the costliest first. */
function costs(log) {
  const seconds = new Map();
  for (const line of fs.readFileSync(log, "utf8").trim().split("\n")) {
    const [user, system, name] = line.split(" ");
    seconds.set(name, (seconds.get(name) ?? 0) + Number(user) + Number(system));
  }
  return [...seconds].sort((a, b) => b[1] - a[1]);
}

async function installed(revision) {
  const rev = (await run("git", ["rev-parse", revision], { cwd: ROOT })).stdout.trim();
  const root = temporaryFolder();
  const source = ["--git", pathToFileURL(ROOT).href, "--rev", rev, "playdoc"];
  const env = {
    CARGO_TARGET_DIR: temporaryFolder(),
    RUSTC_WRAPPER: TIMED_COMPILER,
    CC: `${TIMED_COMPILER} cc`,
    COMPILE_TIMES: `${root}/times`,
  };
  const args = ["install", "--locked", "--root", root, ...source];
  const { cpu, wall } = await timed("cargo", args, { env });
  const size = fs.statSync(`${root}/bin/playdoc`).size / 1e6;
  return { cpu, wall, size, costs: costs(env.COMPILE_TIMES) };
}

export async function install() {
  const first = await installed(process.env.PLAYDOC_RELEASE);
  const now = await installed("HEAD");
  const figures = ["wall", "cpu", "size"];
  printTable("cargo install from git, one run of each", [
    ["Version", "Wall s", "CPU s", "Binary MB"],
    ["The first release", ...figures.map((key) => first[key])],
    ["This one", ...figures.map((key) => now[key])],
    ["Ratio", ...figures.map((key) => now[key] / first[key])],
  ]);
  printTable("The costliest crates", [["Crate", "CPU s"], ...now.costs.slice(0, 20)]);
}

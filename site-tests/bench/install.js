// `cargo install` from git with nothing compiled, for the last commit and for the first release.

import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { ROOT, run, temporaryFolder } from "../support/index.js";
import { printTable, timed } from "./measure.js";

async function installed(revision) {
  const rev = (await run("git", ["rev-parse", revision], { cwd: ROOT })).stdout.trim();
  const root = temporaryFolder();
  const source = ["--git", pathToFileURL(ROOT).href, "--rev", rev, "playdoc"];
  const env = { CARGO_TARGET_DIR: temporaryFolder() };
  const args = ["install", "--locked", "--root", root, ...source];
  const { cpu, wall } = await timed("cargo", args, { env });
  return { cpu, wall, size: fs.statSync(`${root}/bin/playdoc`).size / 1e6 };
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
}

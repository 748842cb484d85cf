// @ts-check
// Prints the licences of the crates that playdoc's binary holds, for the target that is named.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** @typedef {{ name: string, version: string, license: ?string, manifest_path: string }} Crate */

const [target] = process.argv.slice(2);

/** @param {string[]} args */
const cargo = (...args) =>
  execFileSync("cargo", [...args, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });

/**
 * The texts of a crate's licence files. Those of a C library or a font that it carries lie in its folders.
 * @param {Crate} crate
 */
function licencesOf(crate) {
  const folder = path.dirname(crate.manifest_path);
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  const isLicence =
    /^(licen[cs]e|copying|notice|unlicense|[ou]fl\.txt|hack-regular\.txt)(?!.*\.rs$)/i;
  return entries
    .filter((entry) => entry.isFile() && isLicence.test(entry.name))
    .map((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name), "utf8").trim());
}

const tree = ["tree", "--edges=normal,no-proc-macro", "--prefix=none", `--target=${target}`];
const linked = new Set(cargo(...tree).match(/^\S+ v\S+/gm));
/** @type {Crate[]} */
const all = JSON.parse(
  cargo("metadata", "--format-version=1", `--filter-platform=${target}`),
).packages;
const crates = all.filter((it) => it.name !== "playdoc" && linked.has(`${it.name} v${it.version}`));

console.log("playdoc holds these crates. The texts of their licences follow.\n");
/** @type {Map<string, Set<string>>} */
const holders = new Map();
for (const crate of crates) {
  console.log(`${crate.name} ${crate.version}: ${crate.license ?? "see below"}`);
  for (const text of licencesOf(crate)) {
    holders.set(text, (holders.get(text) ?? new Set()).add(crate.name));
  }
}
for (const [text, names] of holders) console.log(`\n==== ${[...names].join(", ")}\n\n${text}`);

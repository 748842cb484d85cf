// Sites to test: temporary ones made from a map of files, and the repository's own.

import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ROOT, TARGET, playdoc } from "./process.js";

const folders = [];
// The folders are removed at exit and not after each test, when a server may still be writing to them.
process.on("exit", () => {
  for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true });
});

/** A new empty folder outside the checkout, removed when the test file ends. */
export function temporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "playdoc-test-")));
  folders.push(folder);
  return folder;
}

/** The sorted relative paths of all files below a folder. */
export function listFiles(folder) {
  const names = fs.readdirSync(folder, { recursive: true });
  return names.filter((name) => !fs.lstatSync(path.join(folder, name)).isDirectory()).sort();
}

/** A site in a temporary folder. All names are relative to that folder. */
export class Site {
  /** `files` maps names to text or bytes. */
  constructor(files = {}, dir = temporaryFolder()) {
    this.dir = dir;
    this.out = path.join(dir, "public");
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  path(name) {
    return path.join(this.dir, name);
  }

  write(name, content) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content);
    return this;
  }

  /** Replaces the first match of `old`, which must be there. */
  edit(name, old, replacement) {
    const before = this.read(name);
    const after = before.replace(old, replacement);
    assert.notEqual(after, before, `${name} holds no ${old}`);
    return this.write(name, after);
  }

  remove(name) {
    fs.rmSync(this.path(name), { recursive: true });
    return this;
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  exists(name) {
    return fs.existsSync(this.path(name));
  }

  /** Copies a file or folder of the repository. Its times are kept, which spares a compile. */
  copy(name, to = name) {
    fs.cpSync(path.join(ROOT, name), this.path(to), { recursive: true, preserveTimestamps: true });
    return this;
  }

  /** Adds a demo crate whose src/lib.rs is `source`, and a workspace with the library for it. */
  addDemo(name, source) {
    this.addLibrary();
    const manifest = `[package]
name = "${name}"
version = "0.1.0"
edition = "2024"

[lib]
crate-type = ["cdylib"]

[dependencies]
playdoc-arena = { path = "../../arena" }
`;
    this.write(`demos/${name}/Cargo.toml`, manifest);
    return this.write(`demos/${name}/src/lib.rs`, source);
  }

  /** Makes the site a cargo workspace with a copy of the library, unless it is one. */
  addLibrary() {
    if (this.exists("arena")) return this;
    this.write("Cargo.toml", `[workspace]\nmembers = ["arena", "demos/*"]\nresolver = "3"\n`);
    return this.copy("arena").copy("Cargo.lock");
  }

  /** Runs playdoc in the site's folder, for `{ status, stdout, stderr }`. */
  run(...args) {
    return playdoc(args, { cwd: this.dir });
  }

  /** Runs `playdoc build`, which must succeed. */
  async build(...args) {
    const result = await this.run("build", ...args);
    assert.equal(result.status, 0, result.stderr);
    return result;
  }

  /** Runs `playdoc build`, which must find errors in the site, and gives its messages. */
  async fail(...args) {
    const result = await this.run("build", ...args);
    assert.equal(result.status, 1, result.stderr);
    return result.stderr;
  }

  /** The text of a file in the output folder. */
  output(name) {
    return this.read(path.join("public", name));
  }

  /** The names of all files in the output folder. */
  outputs() {
    return listFiles(this.out);
  }
}

let ownOutput;

/** Builds the repository's own site, and gives its output folder, which tests only read. */
export function ownSite() {
  const out = path.join(TARGET, "site-tests/public");
  // The files of one run share a runner, and the first build that one of them finishes serves the rest.
  const stamp = process.env.PLAYDOC_TEST_RUN && `${out}.run`;
  const build = async () => {
    if (
      stamp &&
      fs.existsSync(stamp) &&
      fs.readFileSync(stamp, "utf8") === process.env.PLAYDOC_TEST_RUN
    )
      return out;
    await new Site({}, ROOT).build("--out", out);
    if (stamp) fs.writeFileSync(stamp, process.env.PLAYDOC_TEST_RUN);
    return out;
  };
  return (ownOutput ??= build());
}

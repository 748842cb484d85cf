// From nothing to a demo on screen, with a playdoc that was installed from git, from a package or
// from an archive, and whose source is gone.

import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, Site, TARGET, eachBrowser, play, run, serveStatic } from "../support/index.js";
import { temporaryFolder, compileQuickly } from "../support/index.js";

compileQuickly();

const CARGO_HOME = process.env.CARGO_HOME ?? path.join(os.homedir(), ".cargo");

async function succeed(program, args, options) {
  const { status, stdout, stderr } = await run(program, args, options);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/** A git repository of the working tree as it is, uncommitted edits included. */
async function copyOfCheckout() {
  const cwd = temporaryFolder();
  const listed = await succeed("git", ["ls-files", "-zco", "--exclude-standard"], { cwd: ROOT });
  for (const name of listed.split("\0").filter(Boolean)) {
    const from = path.join(ROOT, name);
    if (fs.existsSync(from)) fs.cpSync(from, path.join(cwd, name), { verbatimSymlinks: true });
  }
  const settings = ["user.name=test", "user.email=test@example.org", "commit.gpgsign=false"];
  const git = (...args) =>
    succeed("git", [...settings.flatMap((s) => ["-c", s]), ...args], { cwd });
  await git("init", "-q");
  await git("add", "-A");
  await git("commit", "-qm", "Snapshot");
  return cwd;
}

/** Installs into a new folder. Dependencies come from this checkout's build, to save minutes. */
async function install(...source) {
  const root = temporaryFolder();
  const env = {
    CARGO_BUILD_BUILD_DIR: TARGET,
    CARGO_TARGET_DIR: temporaryFolder(),
    CARGO_INCREMENTAL: "0",
  };
  await succeed("cargo", ["install", "--debug", "--locked", "--root", root, ...source], { env });
  return path.join(root, "bin/playdoc");
}

/** Packs a program as a release does, and gives the copy that comes out of the archive. */
async function throughArchive(program) {
  const cwd = temporaryFolder();
  const env = { PLAYDOC_BIN: program, PLAYDOC_DIST: cwd };
  const archive = (await succeed(path.join(ROOT, "scripts/dist"), [], { env })).trim();
  fs.rmSync(program);
  await succeed("tar", ["-xzf", archive], { cwd });
  const folder = path.join(cwd, path.basename(archive, ".tar.gz"));
  assert.ok(fs.existsSync(path.join(folder, "docs/content/getting-started.md")));
  const notices = fs.readFileSync(path.join(folder, "NOTICES.txt"), "utf8");
  assert.match(notices, /^==== .*\bpulldown-cmark\b.*\n\nThe MIT License/m);
  return path.join(folder, "playdoc");
}

const ways = {
  async "a git URL, and then an archive"() {
    const checkout = await copyOfCheckout();
    try {
      return await throughArchive(await install("--git", pathToFileURL(checkout).href, "playdoc"));
    } finally {
      fs.rmSync(checkout, { recursive: true });
      // Cargo keeps copies of its own, named after the repository.
      const name = path.basename(checkout).toLowerCase();
      for (const kept of ["git/db", "git/checkouts"].map((end) => path.join(CARGO_HOME, end))) {
        const copies = fs.existsSync(kept) ? fs.readdirSync(kept) : [];
        for (const copy of copies.filter((copy) => copy.toLowerCase().startsWith(`${name}-`))) {
          fs.rmSync(path.join(kept, copy), { recursive: true });
        }
      }
    }
  },

  async "a package"() {
    const [checkout, target] = [await copyOfCheckout(), temporaryFolder()];
    const args = [
      "package",
      "--locked",
      "--no-verify",
      "--package=playdoc",
      "--target-dir",
      target,
    ];
    await succeed("cargo", args, { cwd: checkout });
    fs.rmSync(checkout, { recursive: true });
    const cwd = path.join(target, "package");
    const archive = fs.readdirSync(cwd).find((name) => name.endsWith(".crate"));
    await succeed("tar", ["-xzmf", archive], { cwd });
    const program = await install("--path", path.join(cwd, path.basename(archive, ".crate")));
    fs.rmSync(target, { recursive: true });
    return program;
  },
};

function declare({ open }) {
  for (const [way, installFrom] of Object.entries(ways)) {
    test(`from ${way}: init, new demo, build and play`, async (t) => {
      const program = await installFrom();
      const site = new Site();
      for (const args of [["init", "."], ["new", "demo", "rocket"], ["build"]]) {
        await succeed(program, args, { cwd: site.dir });
      }
      const host = await serveStatic(site.out);
      // The ball starts at a height of 240.
      const page = await open(t, `${host.url}demos/rocket/`);
      await play(page, "Space", ({ height }) => height !== 240);
      assert.deepEqual(host.missing, []);
    });
  }
}

eachBrowser("installing", declare, { only: ["chromium"] });

// Runs the test files that are named, or all of them, in a good order and with shared browsers.

import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { run } from "node:test";
import { spec } from "node:test/reporters";
import { launch } from "./support/browser.js";
import { lend } from "./support/pool.js";
import { ROOT } from "./support/process.js";

/**
 * These files start first, and the others, which are short, fill the time at the end. Sites take
 * turns to compile to wasm, so the course's long first compile has the installs beside it. The next
 * five files reuse the course's library, before other sites replace it in the shared target folder.
 */
const FIRST = [
  "cli/sizes",
  "browser/install",
  "browser/replay",
  "browser/contract",
  "browser/explore",
  "cli/embed",
  "browser/placement",
  "browser/framed",
  "browser/figures",
  "browser/screens",
  "browser/resting",
  "cli/demos",
  "cli/cargo",
  "browser/games",
  "browser/serve",
  "browser/release",
].map((name) => `${name}.test.js`);

function allFiles() {
  const folder = path.join(ROOT, "site-tests");
  const names = ["browser", "cli"].flatMap((kind) =>
    fs.readdirSync(path.join(folder, kind)).map((name) => `${kind}/${name}`),
  );
  const tests = new Set([...FIRST, ...names.filter((name) => name.endsWith(".test.js"))]);
  return Array.from(tests, (name) => path.join(folder, name));
}

const named = process.argv.slice(2).map((name) => path.resolve(name));
const files = named.length > 0 ? named : allFiles();
// Tests often wait for a frame or for their turn to compile, so four keep two cores busy.
const concurrency = Number(process.env.PLAYDOC_TEST_JOBS ?? 4);

process.env.PLAYDOC_TEST_RUN = randomUUID();
const closeBrowsers = await lend(launch);
const results = run({ files, concurrency }).on("test:fail", () => (process.exitCode = 1));
await pipeline(results, new spec(), process.stdout, { end: false });
closeBrowsers();

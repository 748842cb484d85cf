// Gem Collector's bundle as a reader meets it: unzipped somewhere else, played, tested and changed.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { demoFile, eachBrowser, ownSite, play, run, serveStatic, unzip } from "../support/index.js";

const out = await ownSite();
const bundle = await unzip(path.join(out, "demos/gem-collector/gem-collector.zip"));

/** The collector starts at x = 480. */
const steerRight = (page) => play(page, "ArrowRight", ({ x }) => x > 500);

test("cargo test passes in it, with its lock file as it is", async () => {
  const { status, stdout, stderr } = await run("cargo", ["test", "--locked"], { cwd: bundle.dir });
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /test result: ok. [1-9]\d* passed/);
});

test("after an edit, playdoc rebuilds it into public/", async () => {
  bundle.edit("demos/gem-collector/src/lib.rs", '"Gem Collector"', '"My Collector"');
  await bundle.build();
  assert.match(bundle.output("demos/gem-collector/index.html"), /<title>My Collector/);
  assert.ok(demoFile(bundle.out, "gem-collector", ".wasm").includes("My Collector"));
});

eachBrowser("the bundle", ({ open }) => {
  test("plays from a static server, and asks it for nothing that is missing", async (t) => {
    const host = await serveStatic(bundle.dir);
    await steerRight(await open(t, host.url));
    assert.deepEqual(host.missing, []);
  });

  test("plays when its index.html is opened as a file", async (t) => {
    await steerRight(await open(t, pathToFileURL(bundle.path("index.html")).href));
  });

  test("plays as rebuilt", async (t) => {
    await steerRight(await open(t, (await serveStatic(bundle.out)).url));
  });
});

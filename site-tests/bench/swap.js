// How long an author waits between saving a demo's Rust and seeing it, beside cargo alone.

import assert from "node:assert/strict";
import path from "node:path";
import { Embed } from "../support/arena.js";
import { BINARY, CARGO_ENV, Site, TARGET, sleep } from "../support/index.js";
import { median, nextSwap, printTable, repeat, timed, withPage, withServer } from "./measure.js";

const ROUNDS = 21;
const PAUSE_MS = 700;
const VIEW = "demos/gem-collector/src/view.rs";

/** This repository's site, elsewhere, so that it can be edited. */
function copyOfSite() {
  const site = new Site().addLibrary();
  const included = ["templates/arena", "src/scaffold/starter"];
  for (const name of ["playdoc.toml", "course.css", "content", "demos", ...included])
    site.copy(name);
  return site.edit("Cargo.toml", "demos/*", "demos/*/src/..");
}

/** Lays the cave's rocks anew. That changes the code, the posters and a listing, and no rule. */
function edit(site, round) {
  site.edit(VIEW, /Rng::new\(\d+\)/, `Rng::new(${100 + round})`);
}

async function cargoAlone(site, round) {
  const args = ["build", "--target", "wasm32-unknown-unknown", "-p", "gem-collector"];
  const env = { CARGO_TARGET_DIR: path.join(TARGET, "bench-cargo") };
  await sleep(PAUSE_MS);
  edit(site, round);
  return (await timed("cargo", args, { cwd: site.dir, env })).wall * 1000;
}

/** Plays for two seconds, and gives a function that times one swap of the paused game. */
async function swapper(site, address, page) {
  const embed = new Embed(page, "[data-demo=gem-collector]");
  await page.goto(`${address}game-loop/`);
  await embed.click("toggle");
  await embed.shows(({ time }) => time > 2);
  const moment = await embed.pause();
  return async (round) => {
    const shown = page.$eval("[data-demo=gem-collector]", nextSwap);
    await sleep(PAUSE_MS);
    const saved = Date.now();
    edit(site, round);
    const elapsed = (await shown) - saved;
    assert.deepEqual(await embed.values(), moment);
    return elapsed;
  };
}

export async function swap() {
  const [served, plain] = [copyOfSite(), copyOfSite()];
  const options = { cwd: served.dir, env: { ...process.env, ...CARGO_ENV } };
  const rounds = await withServer(BINARY, ["serve", "--port", "0"], options, (address) =>
    withPage(async (page) => {
      const swapped = await swapper(served, address, page);
      // By turns, so that a change in the machine's speed touches both alike.
      const both = async (round) => [await cargoAlone(plain, round), await swapped(round)];
      // The first round warms the caches.
      return (await repeat(ROUNDS + 1, both)).slice(1);
    }),
  );
  const [bare, own] = [0, 1].map((side) => median(rounds.map((times) => times[side])));
  printTable(`Saved Rust edit to Gem Collector, median of ${ROUNDS}`, [
    ["Until", "ms", "Over cargo, ms"],
    ["cargo build ends", bare, 0],
    ["the demo is swapped and replayed", own, own - bare],
  ]);
}

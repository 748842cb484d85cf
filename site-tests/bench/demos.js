// What the bundled demos cost: to download, to run, to rewind, and to swap after an edit.

import assert from "node:assert/strict";
import path from "node:path";
import { Embed, logFrames } from "../support/arena.js";
import { BINARY, ROOT, Site, launch, ownSite, serveStatic, sleep } from "../support/index.js";
import { demoSize, sizeBeforeStart } from "../support/sizes.js";
import { median, percentile, printTable, repeat, timed, withServer } from "./measure.js";

const GAMES = ["gem-collector", "lane-racer", "memory-cards", "ring-timing", "loop-lab"];
const FRAMES = 600;
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowDown", " ", "ArrowUp", "Enter"];

async function withPage(use) {
  const browser = await launch("chromium");
  try {
    return await use(await browser.newPage());
  } finally {
    await browser.close();
  }
}

/** Milliseconds of script in each frame of play, and then the frames asked for in a second's pause. */
async function frameCosts(page, url) {
  const embed = new Embed(page);
  await page.goto(url);
  await page.evaluate(() => {
    const request = window.requestAnimationFrame;
    window.costs = [];
    window.requestAnimationFrame = (callback) =>
      request((timestamp) => {
        const started = performance.now();
        callback(timestamp);
        window.costs.push(performance.now() - started);
      });
  });
  for (let press = 0; (await page.evaluate(() => window.costs.length)) < FRAMES; press++) {
    if ((await embed.state()) !== "running") await embed.click("toggle");
    await page.keyboard.press(KEYS[press % KEYS.length], { delay: 150 });
  }
  await page.keyboard.press("Escape");
  const requested = () => page.evaluate(() => window.frameLog.requested);
  const before = await requested();
  await sleep(1000);
  return [await page.evaluate(() => window.costs), (await requested()) - before];
}

/** Milliseconds to reach and paint each step of a 75 s round, which is played on made-up frames. */
async function seekCosts(page, url) {
  const embed = new Embed(page);
  await page.goto(url);
  await page.evaluate(
    () => (window.requestAnimationFrame = (callback) => void (window.next = callback)),
  );
  // Painting thousands of frames at full size would take minutes.
  const resize = (size) =>
    page.$eval("canvas", (canvas, size) => (canvas.style.width = canvas.style.height = size), size);
  await resize("1px");
  let last = 0;
  // A round may end early, so it is played until one lasts.
  while (last < 75 * 60 - 1) {
    await embed.click("restart");
    await embed.reaches("running");
    await page.keyboard.down("ArrowLeft");
    await page.$eval("playdoc-arena", (arena) => {
      for (let frame = 0; frame <= 75 * 60 && arena.dataset.state === "running"; frame++) {
        window.next((frame * 1000) / 60);
      }
    });
    await page.keyboard.up("ArrowLeft");
    await page.keyboard.press("Escape");
    last = await page.$eval(embed.part("scrub"), (range) => Number(range.max));
  }
  await resize("");
  await sleep(200);
  return page.$eval(embed.part("scrub"), async (range) => {
    const costs = [];
    // Every seventeenth step, which meets every distance from a saved state.
    for (let step = Number(range.max); step >= 0; step -= 17) {
      await new Promise((resolve) => setTimeout(resolve, 5));
      const started = performance.now();
      range.value = step;
      range.dispatchEvent(new Event("input"));
      costs.push(performance.now() - started);
    }
    return costs;
  });
}

export async function demos() {
  const out = await ownSite();
  const host = await serveStatic(out);
  const url = (game) => `${host.url}demos/${game}/`;
  await withPage(async (page) => {
    await logFrames(page);
    const rows = await repeat(GAMES.length, async (index) => {
      const [costs, paused] = await frameCosts(page, url(GAMES[index]));
      return [
        GAMES[index],
        demoSize(out, GAMES[index]) / 1000,
        median(costs),
        percentile(costs, 0.99),
        paused,
      ];
    });
    const head = [
      "Demo",
      "Wasm and glue, KB gzipped",
      "Median ms",
      "99th percentile ms",
      "Frames while paused",
    ];
    printTable(`Update and paint in Chromium, ${FRAMES} frames`, [head, ...rows]);
    const seeks = await repeat(2, async (index) => {
      const game = ["gem-collector", "loop-lab"][index];
      const costs = await seekCosts(page, url(game));
      return [game, median(costs), Math.max(...costs)];
    });
    printTable("A seek in a 75 s round", [["Demo", "Median ms", "Worst ms"], ...seeks]);
  });
  const before = sizeBeforeStart(out, "game-loop/index.html") / 1000;
  printTable("A tutorial before Start", [["CSS and JavaScript, KB gzipped"], [before]]);
  host.close();
}

/** The profile in src/demo/compile.rs, so that the bare build does the same work. */
const PROFILE = {
  OPT_LEVEL: "z",
  LTO: "true",
  CODEGEN_UNITS: "1",
  PANIC: "abort",
  STRIP: "debuginfo",
};

export async function swap() {
  const site = new Site().addLibrary();
  const included = ["templates/arena", "src/scaffold/starter"];
  for (const folder of ["content", "demos", ...included]) site.copy(folder);
  site.edit("Cargo.toml", "demos/*", "demos/*/src/..");
  const target = (name) => ({ CARGO_TARGET_DIR: path.join(ROOT, "target", name) });
  const [file, title] = ["demos/gem-collector/src/lib.rs", /"Gem Collector\d*"/];
  const edit = (round) => site.edit(file, title, `"Gem Collector${round}"`);

  const settings = Object.entries(PROFILE).map(([key, value]) => [
    `CARGO_PROFILE_RELEASE_${key}`,
    value,
  ]);
  const env = { ...Object.fromEntries(settings), ...target("bench-cargo") };
  const args = ["build", "--release", "--target", "wasm32-unknown-unknown", "-p", "gem-collector"];
  const bare = await repeat(6, async (round) => {
    edit(round);
    return (await timed("cargo", args, { cwd: site.dir, env })).wall * 1000;
  });

  const options = { cwd: site.dir, env: { ...process.env, ...target("") } };
  const swaps = await withServer(BINARY, ["serve", "--port", "0"], options, (address) =>
    withPage(async (page) => {
      const embed = new Embed(page, "[data-demo=gem-collector]");
      await page.goto(`${address}game-loop/`);
      await embed.click("toggle");
      await embed.shows(({ time }) => time > 2);
      const moment = await embed.pause();
      return repeat(6, async (round) => {
        await sleep(1000);
        const swapped = page.waitForSelector(
          `[aria-label="Gem Collector${round}"][data-state=paused]`,
        );
        const started = performance.now();
        edit(round);
        await swapped;
        const elapsed = performance.now() - started;
        assert.deepEqual(await embed.values(), moment);
        return elapsed;
      });
    }),
  );
  // The first round of each warms its caches.
  const [cargo, own] = [bare, swaps].map((times) => median(times.slice(1)));
  printTable("Saved Rust edit to Gem Collector, median of 5", [
    ["Until", "ms", "÷ cargo"],
    ["cargo build ends", cargo, 1],
    ["the demo is swapped and replayed", own, own / cargo],
  ]);
}

// What the bundled demos cost: to download, to run and to rewind.

import { Embed, logFrames } from "../support/arena.js";
import { ownSite, serveStatic, sleep } from "../support/index.js";
import { demoSize, sizeBeforeStart } from "../support/sizes.js";
import { median, percentile, printTable, repeat, withPage } from "./measure.js";

const GAMES = ["gem-collector", "lane-racer", "memory-cards", "ring-timing", "loop-lab"];
const FRAMES = 600;
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowDown", " ", "ArrowUp", "Enter"];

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

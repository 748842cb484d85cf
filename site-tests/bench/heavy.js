// What a minute of 5,000 boids costs to rewind, share and inspect, and what the sand box costs to
// draw and to download. Both are the course's own demos.

import fs from "node:fs";
import path from "node:path";
import { Embed } from "../support/arena.js";
import { Site, ownSite, serveStatic, sleep, until } from "../support/index.js";
import { median, percentile, printTable, repeat, withPage } from "./measure.js";

const STEPS = 3600;
const SAND_SECONDS = 5;
const PATIENCE = { timeout: 400_000 };

function build() {
  const site = new Site({
    "content/index.md": "{{#demo flock set.boids=5000}}\n\n{{#plot flock.agreement}}\n",
    "content/sand.md": "# Sand\n\n{{#demo sand}}\n",
  });
  site.addLibrary().copy("demos/flock").copy("demos/sand");
  return site.build().then(() => site.out);
}

/** Runs before a page's own scripts, and puts the instruments in `window.meter`. */
function instrument() {
  const meter = (window.meter = { frames: [] });
  let [updating, frameTime] = [0, NaN];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const { exports } = await instantiate(...args);
    meter.memory = exports.memory;
    // Only the export that updates is given the frame's time.
    const timed =
      (call) =>
      (...args) => {
        const started = performance.now();
        const result = call(...args);
        if (args[1] === frameTime) updating = performance.now() - started;
        return result;
      };
    const all = Object.entries(exports);
    const wrapped = all.map(([name, it]) => [name, /^engine_/.test(name) ? timed(it) : it]);
    return { exports: Object.fromEntries(wrapped) };
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const started = performance.now();
      callback((frameTime = time));
      meter.frames.push({ updating, drawing: performance.now() - started - updating });
    });

  /**
   * Calls `act`, and gives the time until `isDone` and the longest time for which the page ran no
   * other task. That goes on for two frames more, so it includes showing the result.
   */
  meter.time = async (act, isDone) => {
    const { port1, port2 } = new MessageChannel();
    const turn = () =>
      new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(0)));
    const started = performance.now();
    let [previous, block, total, isShown] = [started, 0, undefined, false];
    act();
    while (!isShown) {
      if (total === undefined && isDone()) {
        total = performance.now() - started;
        request(() => request(() => (isShown = true)));
      }
      await turn();
      block = Math.max(block, performance.now() - previous);
      previous = performance.now();
    }
    return { total, block };
  };
}

/** Each of these runs in the page, and times one thing that a reader does. */
const ACTIONS = {
  seek(arena, step) {
    const scrub = arena.querySelector("[data-action=scrub]");
    scrub.value = step;
    const slide = () => scrub.dispatchEvent(new Event("input", { bubbles: true }));
    return window.meter.time(slide, () => arena.step === step);
  },
  stepBack(arena) {
    const step = arena.step - 1;
    const press = () => arena.querySelector("[data-action=step-back]").click();
    return window.meter.time(press, () => arena.step === step);
  },
  inspect(arena) {
    const press = () => arena.querySelector("[data-action=inspect]").click();
    return window.meter.time(press, () => arena.querySelector("polyline").points.length > 0);
  },
  share(arena) {
    const press = () => arena.querySelector("[data-action=share]").click();
    return window.meter.time(press, () => location.hash.startsWith("#run="));
  },
  start(arena) {
    const press = () => arena.querySelector("[data-action=toggle]").click();
    return window.meter.time(press, () => arena.step > 0);
  },
  openLink(arena, hash, step) {
    return window.meter.time(
      () => (location.hash = hash),
      () => arena.step === step,
    );
  },
};

async function flock(page, url) {
  const embed = new Embed(page);
  const act = (name, ...args) => page.$eval("playdoc-arena", ACTIONS[name], ...args);
  const step = () => embed.read(embed.selector, (arena) => arena.step);
  const memory = () => page.evaluate(() => window.meter.memory.buffer.byteLength);

  await page.goto(url);
  const start = await act("start");
  const firstMemory = await memory();
  await until(async () => (await sleep(500), (await step()) >= STEPS), PATIENCE);
  await embed.pause();
  const last = await step();
  const frames = await page.evaluate(() => window.meter.frames);

  const results = {
    "Open the inspector": [await act("inspect")],
    "Make a link": [await act("share")],
    "Step back from the end, 60 times": await repeat(60, () => act("stepBack")),
    "Seek to 20 scattered moments": await repeat(20, (at) => act("seek", ((at + 1) * 1361) % last)),
  };
  await act("seek", 600);
  results["Step back from 10 s, 60 times"] = await repeat(60, () => act("stepBack"));
  const grown = (await memory()) - firstMemory;

  const hash = await page.evaluate(() => location.hash);
  await page.goto("about:blank");
  await page.goto(url);
  results["Open the link in a new page"] = [await act("openLink", hash, last)];
  // Start makes the page's first WebGL context, which a link's still picture does without.
  results["For comparison, press Start in a new page"] = [start];

  printTable(`${last} steps of 5,000 boids in Chromium; no block may pass 50 ms`, [
    ["Action", "Median ms", "Slowest ms", "Longest block ms"],
    ...Object.entries(results).map(([name, times]) => {
      const totals = times.map(({ total }) => total);
      return [name, median(totals), Math.max(...totals), Math.max(...times.map((it) => it.block))];
    }),
  ]);
  return { grown, update: frames.reduce((sum, { updating }) => sum + updating, 0) / last };
}

/** Gives the time of each frame's script, less that of its updates. */
async function sand(page, url) {
  await page.goto(url);
  await new Embed(page).click("toggle");
  await sleep(SAND_SECONDS * 1000);
  return page.evaluate(() => window.meter.frames.map(({ drawing }) => drawing));
}

export async function heavy() {
  const article = path.join(await ownSite(), "flocks-and-sand/index.html");
  const host = await serveStatic(await build());
  await withPage(async (page) => {
    await page.evaluateOnNewDocument(instrument);
    const { grown, update } = await flock(page, host.url);
    const drawings = await sand(page, new URL("sand/", host.url).href);
    printTable("The flock's memory, and the sand box", [
      ["What", "Measured", "Target"],
      ["One update of the flock, mean ms", update, ""],
      ["Growth of the flock's wasm memory, snapshots included, MB", grown / 1e6, 64],
      ["Drawing the 300×200 sand box, median ms", median(drawings), 2],
      ["The same, 99th percentile ms", percentile(drawings, 0.99), ""],
      ["The article's HTML, KB", fs.statSync(article).size / 1000, 60],
    ]);
  });
  host.close();
}

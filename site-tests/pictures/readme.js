// Films a reader who misses a jump, rewinds it, and drags a number until that same jump succeeds.
// scripts/readme-picture runs this.

import assert from "node:assert/strict";
import path from "node:path";
import { Embed } from "../support/arena.js";
import { Site, compileQuickly, launch, run, serveStatic, until } from "../support/index.js";

const FRAME_MS = 70;

const PAGE = `# A jump

{{#demo ledge-hop id=gap set.level=gap set.robot=true controls=none}}

{{#include /demos/ledge-hop/src/hero.rs:arc edit=gap title=""}}
`;

/** The arena and the listing stand side by side, under a line that says what is going on. */
const STYLE = `.pd-bar, nav, footer, h1 { display: none !important }
.pd-columns { display: block; max-width: none }
#pd-main { max-width: none; padding: 56px 16px 0 }
#pd-main article { display: grid; grid-template-columns: 500px 1fr; gap: 0 20px; align-items: start }
#pd-main article > * { margin: 0; min-width: 0; grid-column: 2 }
#pd-main article > :has(playdoc-arena) { grid-area: 1 / 1 / 4 }
body::before { content: attr(data-says); position: fixed; inset: 10px 16px auto; font: 600 22px system-ui }
`;

compileQuickly();
const site = new Site({ "content/index.md": PAGE, "film.css": STYLE });
site.write("playdoc.toml", 'extra_css = ["film.css"]\n');
await site.addLibrary().copy("demos/ledge-hop").copy("demos/game-kit").build();
const host = await serveStatic(site.out);
const browser = await launch("chromium");
const page = await browser.newPage();
await page.setViewport({ width: 1000, height: 800 });
await page.goto(host.url);

/** The part of the window that is filmed. It is measured once the timeline is there. */
let clip;
async function shown() {
  const bottom = () => page.$eval("playdoc-arena", (it) => it.getBoundingClientRect().bottom);
  return (clip ??= { x: 0, y: 0, width: 1000, height: Math.ceil(await bottom()) + 12 });
}

const frames = [];
async function film(milliseconds = FRAME_MS) {
  const file = site.path(`${frames.length}.png`);
  await page.screenshot({ path: file, clip: await shown(), captureBeyondViewport: false });
  frames.push(["-d", String(milliseconds), file]);
}
const say = (words) => page.evaluate((words) => (document.body.dataset.says = words), words);

const game = new Embed(page);
const step = () => game.read(game.selector, (arena) => arena.step);
async function filmSteps(from, to, stride) {
  for (let at = from; (to - at) * stride >= 0; at += stride) {
    await game.scrub(at);
    await film();
  }
}

await game.click("toggle");
await until(async () => (await step()) >= 144 || (await game.state()) === "finished");
if ((await game.state()) === "running") await game.pause();
const last = Math.min(await step(), 144);

await say("1. Play. This jump falls short.");
await filmSteps(last % 4, last, 4);
await film(900);

await say("2. Rewind. Every run is recorded.");
await filmSteps(last, last - 64, -4);
await film(500);
await filmSteps(last - 64, last, 8);

await say("3. Drag a number in the Rust, and the same run is replayed.");
await film(900);
const literal = await page.waitForSelector("[data-literal][role]");
const gravity = () => literal.evaluate((it) => Number(it.textContent));
const { x, y, height } = await literal.boundingBox();
await page.mouse.move(x + 6, y + height / 2);
await page.mouse.down();
for (let pixels = 8; pixels < x && (await gravity()) > 1400; pixels += 8) {
  await page.mouse.move(x + 6 - pixels, y + height / 2);
  const peak = async () => 720 ** 2 / (2 * (await gravity()));
  await until(async () => Math.abs((await game.values()).peak - (await peak())) < 0.5);
  await film(2 * FRAME_MS);
}
await page.mouse.up();
assert.equal((await game.values()).gaps, 1);
await film(2500);

await browser.close();
await host.close();
const options = ["-loop", "0", "-lossless", "-kmax", "0"];
const output = ["-o", path.resolve(process.argv[2])];
const { status, stderr } = await run("img2webp", [...options, ...frames.flat(), ...output]);
assert.equal(status, 0, stderr);

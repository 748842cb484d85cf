// Batches: that WebGL and Canvas 2D paint the same picture, and how embeds share and lose contexts.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Embed, fixtureSite, publish } from "../support/arena.js";
import { compileQuickly, eachBrowser, until, unzip } from "../support/index.js";
import { distance, mix, photograph } from "./pictures.js";

compileQuickly();

/** Chromium allows a page 16 contexts. */
const EMBEDS = 20;

const PAGES = {
  "content/index.md": "# One\n\n{{#demo crowd}}\n",
  "content/many.md": `# Many\n\n${"{{#demo crowd set.alone=true}}\n\n".repeat(EMBEDS)}`,
  "content/plain.md": "# Plain\n\n{{#demo dial}}\n",
};

const site = fixtureSite(PAGES, ["crowd", "dial"]).remove("demos/probe");
site.copy("site-tests/fixtures/crowd.png", "demos/crowd/assets/crowd.png");
let host;
before(async () => (host = await publish(site)));

/** Runs before a page's scripts, to note its WebGL contexts and draws, or to refuse it any. */
function watchWebgl(isRefused) {
  const log = (window.webgl = { contexts: [], draws: 0, isRefused });
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    if (kind !== "webgl2") return getContext.call(this, kind, options);
    const context = log.isRefused ? null : getContext.call(this, kind, options);
    if (context) log.contexts.push(context);
    return context;
  };
  const { drawElementsInstanced } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawElementsInstanced = function (...values) {
    log.draws += 1;
    drawElementsInstanced.apply(this, values);
  };
}

/** The colours of an embed's roles, by name. */
const rolesOf = (embed) =>
  embed.read(embed.selector, (arena) => {
    const probe = arena.appendChild(document.createElement("i"));
    const roles = "background surface ink accent second good warn bad".split(" ").map((role) => {
      probe.style.color = `var(--pd-color-${role})`;
      return [role, getComputedStyle(probe).color.match(/\d+/g).map(Number)];
    });
    probe.remove();
    return Object.fromEntries(roles);
  });

/** Checks each thing that site-tests/fixtures/crowd.rs draws, and gives the picture. */
async function checkPicture(embed, name) {
  const { background, surface, ink, accent, second, good, warn, bad } = await rolesOf(embed);
  const orange = [255, 128, 0];
  const expected = [
    ["a role", 25, 25, accent],
    ["beside a circle", 8, 8, background],
    ["a literal", 75, 25, orange],
    ["a role and a literal", 25, 75, mix(accent, orange, 0.75)],
    ["three roles", 75, 75, mix(mix(surface, bad, 0.5), ink, 0.2)],
    ["a triangle's base", 106, 12, good],
    ["beside its tip", 143, 12, background],
    ["the base of one that faces down", 188, 6, good],
    ["the base of one that faces far left", 144, 62, good],
    ["the base of one that faces nowhere", 156, 62, good],
    ["an unturned bar", 242, 25, ink],
    ["a bar turned clockwise", 286, 36, ink],
    ["a bar turned many times", 225, 92, ink],
    ["a halved bar with no angle", 282, 75, ink],
    ["beyond that bar", 290, 75, background],
    ["a cell, counted past the last", 325, 25, [255, 0, 0]],
    ["its clear pixel", 337, 13, background],
    ["its translucent pixel", 313, 37, mix(background, [255, 0, 0], 0.5)],
    ["a cell of the second row", 375, 25, [0, 160, 0]],
    ["a tint", 425, 25, second],
    ["the edge of a smoothed cell", 443, 30, second],
    ["an early item", 550, 40, warn],
    ["the last item", 598, 95, bad],
    ["beyond the last item", 550, 99, background],
    ...[warn, accent, bad, good, ink].map((color, at) => ["the order", 5 + 10 * at, 150, color]),
    ["a faded batch", 125, 125, mix(background, ink, 0.5)],
    ["its faded item", 175, 125, mix(background, ink, 0.25)],
    ["its invisible item", 125, 175, background],
    ["within two clips", 230, 130, accent],
    ["beside the inner clip", 262, 130, background],
    ["below the outer clip", 230, 170, background],
    ["a clipped shape after a batch", 280, 130, bad],
    ["below that shape", 280, 170, background],
    ["a clipped batch after that", 252, 130, good],
    ["below that batch", 252, 170, background],
    ["a turned clip's tip", 350, 120, second],
    ["beside that tip", 325, 125, background],
    ["a squashed circle", 478, 165, bad],
    ["beside that circle", 450, 170, background],
    ["the last batch", 20, 280, good],
    ["a shape over it", 170, 230, warn],
  ];
  const picture = await photograph(embed.page, embed);
  for (const [what, x, y, color] of expected) {
    const seen = picture(x, y);
    assert.ok(distance(seen, color) < 6, `${name}, ${what}: ${seen}, not ${color}`);
  }
  return picture;
}

const canvases = (embed) =>
  embed.read(embed.selector, (it) => it.querySelectorAll("canvas").length);
const hasCanvases = (embed, count) => until(async () => (await canvases(embed)) === count);
const liveContexts = (page) =>
  page.evaluate(() => window.webgl.contexts.filter((gl) => !gl.isContextLost()).length);

/** Pauses, with nothing left over the picture. */
async function pause(embed) {
  await embed.pause();
  await embed.read(embed.part(".pd-card"), (card) => card.remove());
}

test("only a demo that can draw a batch loads the script for batches", () => {
  assert.match(site.output("index.html"), /assets\/gpu\.\w+\.js/);
  assert.doesNotMatch(site.output("plain/index.html"), /gpu\.\w+\.js/);
});

// Headless Firefox has no WebGL.
eachBrowser(
  "batches",
  (session) => {
    async function visit(t, url, isRefused = false) {
      const prepare = (page) => page.evaluateOnNewDocument(watchWebgl, isRefused);
      const page = await session.open(t, new URL(url, host.url).href, { prepare });
      return { page, embed: new Embed(page) };
    }

    test("WebGL and Canvas 2D paint the same picture, which follows the scheme at rest", async (t) => {
      const plain = await visit(t, "", true);
      await plain.embed.start();
      const canvas = await checkPicture(plain.embed, "Canvas 2D");
      assert.deepEqual([await canvases(plain.embed), plain.page.errors], [1, []]);
      await plain.page.close();

      const { page, embed } = await visit(t, "");
      await embed.start();
      const webgl = await checkPicture(embed, "WebGL");
      assert.equal(await canvases(embed), 3);
      const order = await embed.read(embed.part(".pd-playfield"), (playfield) =>
        Array.from(playfield.children, (child) => child.localName),
      );
      assert.deepEqual(order, ["canvas", "canvas", "canvas", "button"]);
      for (let cell = 0; cell < 18; cell++) {
        let differing = 0;
        for (let at = 0; at < 10_000; at++) {
          const point = [100 * (cell % 6) + (at % 100), 100 * Math.floor(cell / 6) + at / 100];
          if (distance(canvas(...point), webgl(...point)) > 64) differing += 1;
        }
        assert.ok(differing < 150, `${differing} points differ in cell ${cell}`);
      }

      await pause(embed);
      await hasCanvases(embed, 1);
      await checkPicture(embed, "at rest");
      const corner = async () => String(await embed.pixel(0.01, 0.02));
      const light = await corner();
      await page.evaluate(() => (document.documentElement.dataset.theme = "dark"));
      await until(async () => (await corner()) !== light);
      await checkPicture(embed, "in the dark scheme");
      assert.deepEqual(page.errors, []);
    });

    test("Canvas 2D stands in for a lost context, until a new one is made", async (t) => {
      const { page, embed } = await visit(t, "");
      await embed.start();
      await hasCanvases(embed, 3);
      await page.evaluate(() => {
        window.webgl.isRefused = true;
        for (const gl of window.webgl.contexts) gl.getExtension("WEBGL_lose_context").loseContext();
      });
      await hasCanvases(embed, 1);
      await checkPicture(embed, "without the context");
      await page.evaluate(() => (window.webgl.isRefused = false));
      await hasCanvases(embed, 3);
      await checkPicture(embed, "with a new context");

      // With no frame to come, the loss itself must bring the picture back.
      await page.evaluate(() => {
        document.querySelector("[data-action=toggle]").click();
        document.querySelector(".pd-card").remove();
        for (const gl of window.webgl.contexts)
          gl.getExtension("WEBGL_lose_context")?.loseContext();
      });
      await hasCanvases(embed, 1);
      await checkPicture(embed, "after a loss while paused");
      assert.deepEqual([await embed.state(), page.errors], ["paused", []]);
    });

    test("twenty embeds share a few contexts, and each keeps its picture", async (t) => {
      const { page } = await visit(t, "many/");
      const ids = await page.$$eval("playdoc-arena", (all) => all.map(({ id }) => id));
      assert.equal(ids.length, EMBEDS);
      const embeds = ids.map((id) => new Embed(page, `#${id}`));
      for (const embed of embeds) {
        await embed.start();
        assert.ok((await liveContexts(page)) <= 4);
      }
      await embeds.at(-1).pause();
      await until(async () => (await page.$$("canvas")).length === EMBEDS);
      await until(async () => (await liveContexts(page)) <= 2);
      const { accent, background } = await rolesOf(embeds[0]);
      for (const embed of embeds) {
        assert.deepEqual(await embed.pixel(50 / 600, 250 / 300), [...accent, 255]);
        assert.deepEqual(await embed.pixel(0.5, 0.5), [...background, 255]);
      }
      assert.deepEqual(page.errors, []);
    });

    test("the downloaded bundle paints its sprites with WebGL from file://", async (t) => {
      const bundle = await unzip(site.path("public/demos/crowd/crowd.zip"));
      const { page, embed } = await visit(t, pathToFileURL(bundle.path("index.html")).href);
      await embed.start();
      await checkPicture(embed, "the bundle");
      // Of the fixture's batches, only the one within a turned clip is left to Canvas 2D.
      const drawsOfRepaint = () =>
        page.evaluate(() => {
          const before = window.webgl.draws;
          dispatchEvent(new Event("resize"));
          return window.webgl.draws - before;
        });
      assert.equal(await drawsOfRepaint(), 14);
      await embed.pause();
      assert.equal(await drawsOfRepaint(), 0, "a paused picture of this size needs no WebGL");
      assert.deepEqual(page.errors, []);
    });
  },
  { only: ["chromium"] },
);

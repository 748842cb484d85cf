// A reader's way through the editions of a site: the switcher, a demo's words, search and progress.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Embed, publish } from "../support/arena.js";
import { Site, compileQuickly, eachBrowser, until } from "../support/index.js";

compileQuickly();

const DEMO = `use playdoc_arena::prelude::*;

#[derive(Clone)]
struct World(u32);

impl Demo for World {
    fn declare() -> Declaration<Self> {
        Declaration::<Self>::new("Counter", 320, 180)
            .param(Param::choice("pace", "Pace", &["slow", "fast"]))
            .value("steps", "Steps", 0, |world| world.0.into())
    }
    fn new(_: &Params, _: &mut Rng) -> Self {
        World(0)
    }
    fn update(&mut self, _: &mut Step) {
        self.0 += 1;
    }
    fn draw(&self, scene: &mut Scene, _: &View) {
        scene.text(160.0, 90.0, 20.0, format!("Step {}", self.0));
        scene.status(format!("Go on! Red has {} points.", self.0.min(2)));
    }
}

playdoc_arena::export!(World);
`;

const EMBED = "{{#demo counter set.pace=fast}}";

const FILES = {
  "playdoc.toml": "progress = true\n[languages.de]\n[languages.ar]\n",
  "content/index.md": "# Home",
  "content/lesson.md": `# Lesson\n\nZebra.\n\n${EMBED}`,
  "content/ar/index.md": "# البداية",
  "content/de/lesson.md": `# Lektion\n\nGiraffe.\n\n${EMBED}`,
  "content/de/demos.toml": `Red = "Rot"
[counter]
Counter = "Zähler"
Pace = "Tempo"
fast = "schnell"
Steps = "Schritte"
"Step {n}" = "{n}. <Schritt>"
"Go on!" = "Weiter!"
"{who} has {n} points." = "{n} Punkte für {who}."
`,
};

let site, server;
before(async () => {
  site = new Site(FILES).addDemo("counter", DEMO);
  server = await publish(site);
});
after(() => server.close());

test("a demo's files are published once, and each edition has its page", () => {
  const files = site.outputs().filter((name) => name.includes("demos/"));
  assert.equal(files.filter((name) => name.endsWith(".wasm")).length, 1);
  const german = files.filter((name) => name.startsWith("de/"));
  assert.deepEqual(german, ["de/demos/counter/index.html", "de/demos/index.html"]);
  assert.match(site.output("de/demos/counter/index.html"), /<title>Zähler/);
  assert.doesNotMatch(site.output("lesson/index.html"), /words\.\w+\.js/);
});

/** Notes each text that a canvas paints. */
const noteText = (page) =>
  page.evaluateOnNewDocument(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    prototype.fillText = function (text, ...rest) {
      window.painted = text;
      fillText.call(this, text, ...rest);
    };
  });

eachBrowser(
  "editions",
  (session) => {
    test("a demo speaks the edition's language, in its poster and as it runs", async (t) => {
      const page = await session.open(t, `${server.url}de/lesson/`, { prepare: noteText });
      const embed = new Embed(page);
      assert.equal(await embed.text(".pd-poster text"), "0. <Schritt>");
      assert.equal(await embed.text(".pd-status"), "Weiter! 0 Punkte für Rot.");
      assert.equal(await embed.text("[data-param=pace] :checked"), "schnell");
      assert.match(
        await page.$eval("playdoc-arena", (it) => it.textContent),
        /Tempo.*Schritte|Schritte.*Tempo/s,
      );
      await embed.click("toggle");
      await embed.shows(({ steps }) => steps > 2);
      assert.match(await page.evaluate(() => window.painted), /^[1-9]\d*\. <Schritt>$/);
      assert.equal(await embed.text(".pd-status"), "Weiter! 2 Punkte für Rot.");
      assert.deepEqual(page.errors, []);
    });

    test("search finds the edition's pages, and progress follows the reader", async (t) => {
      const page = await session.open(t, `${server.url}de/lesson/`);
      await page.click("#pd-done");
      await page.click("#pd-search-button");
      await page.waitForSelector("dialog[open] input");
      await page.type("dialog[open] input", "giraffe");
      const hit = await page.waitForSelector("dialog[open] a[href]");
      assert.match(await hit.evaluate((link) => link.pathname), /\/de\/lesson\/$/);
      await page.goto(`${server.url}lesson/`);
      await until(() => page.$eval("#pd-done", (box) => box.checked));
    });

    test("the switcher needs no script, and fits a phone from right to left", async (t) => {
      const page = await session.open(t, `${server.url}ar/lesson/`, {
        viewport: { width: 360, height: 700 },
        prepare: (page) => page.setJavaScriptEnabled(false),
      });
      await page.click(".pd-languages summary");
      const { x, width } = await (await page.$(".pd-languages ul")).boundingBox();
      assert.ok(x >= 0 && x + width <= 360, `the list is at ${x}`);
      await Promise.all([page.waitForNavigation(), page.click(".pd-languages [lang=de]")]);
      assert.equal(page.url(), `${server.url}de/lesson/`);
    });
  },
  { only: ["chromium"] },
);

// What a hot swap keeps of the reader's run, and what it takes from the author's edit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, eachBrowser, start, until } from "../support/index.js";

/** This timeout allows for cargo on a busy machine. */
const COMPILE = { timeout: 300_000 };
const SOURCE = "demos/meter/src/lib.rs";

/** This demo publishes what it began with, and what its last step saw. */
const METER = `use playdoc_arena::prelude::*;

#[derive(Clone, Default)]
struct Meter { time: f64, chance: f64, size: f64, speed: f64, mass: f64, added: f64 }

impl Demo for Meter {
    fn declare() -> Declaration<Self> {
        Declaration::<Self>::new("Meter", 320, 180)
            .param(Param::number("size", "Size", 0.0..=100.0, 10.0))
            .param(Param::number("speed", "Speed", 0.0..=100.0, 20.0).live())
            .param(Param::number("mass", "Mass", 0.0..=100.0, 30.0))
            .value("time", "Time", 2, |meter| meter.time)
            .value("chance", "Chance", 2, |meter| meter.chance)
            .value("size", "Size", 0, |meter| meter.size)
            .value("speed", "Speed", 0, |meter| meter.speed)
            .value("mass", "Mass", 0, |meter| meter.mass)
            .value("added", "Added", 0, |meter| meter.added)
    }
    fn new(params: &Params, rng: &mut Rng) -> Self {
        let (size, mass) = (params.number("size"), params.number("mass"));
        Meter { chance: rng.unit(), size, mass, added: 0.0, ..Meter::default() }
    }
    fn update(&mut self, step: &mut Step) {
        self.time += step.dt;
        self.speed = step.params.number("speed");
    }
    fn draw(&self, _: &mut Scene, _: &View) {}
}

playdoc_arena::export!(Meter);
`;

eachBrowser(
  "a hot swap",
  ({ open }) => {
    test("takes up edited first values, but for those that the reader has set", async (t) => {
      const site = new Site({
        "content/index.md":
          "# Home\n\n{{#demo meter seed=300}}\n\nSize {{#param meter.size}}, mass {{#param meter.mass}}: {{#value meter.size}}.\n",
      });
      site.addDemo("meter", METER);
      const server = start(t, ["serve", site.dir, "--port", "0"]);
      const [url] = await server.waitFor(/http:\S+\//);
      const page = await open(t, url);
      const values = () => page.$eval("playdoc-arena", (arena) => arena.values);
      const slider = (name) => page.locator(`playdoc-arena input[data-param="${name}"]`);
      async function playOn() {
        const { time } = await values();
        await page.click('[data-action="toggle"]');
        await until(async () => (await values()).time > time + 0.1);
        await page.keyboard.press("Escape");
        await page.waitForSelector('playdoc-arena[data-state="paused"]');
        return values();
      }

      await slider("mass").fill("77");
      let expected = await playOn();
      /** Waits for the swap that brings `changes`. All else must be as it was, the time included. */
      async function swapped(changes) {
        const [name, value] = Object.entries(changes)[0];
        await until(async () => {
          const now = await values();
          return now.time > 0 && now[name] === value;
        }, COMPILE);
        expected = { ...expected, ...changes };
        assert.deepEqual(await values(), expected);
      }

      site.write(
        SOURCE,
        METER.replace("10.0)", "11.0)").replace("20.0)", "21.0)").replace("30.0)", "31.0)"),
      );
      await swapped({ size: 11, speed: 21, mass: 77 });
      const controls = (inputs) => inputs.map((input) => input.value);
      assert.deepEqual(await page.$$eval('input[data-param="size"]', controls), ["11", "11"]);
      assert.deepEqual(await page.$$eval('input[data-param="mass"]', controls), ["77", "77"]);

      await slider("speed").fill("55");
      expected = await playOn();
      site.edit("content/index.md", "seed=300", "seed=300 set.size=12 set.speed=22 set.mass=32");
      await swapped({ size: 12, speed: 55, mass: 77 });

      const added = '.param(Param::number("added", "Added", 0.0..=9.0, 1.0))\n.param(';
      const source = site.read(SOURCE).replace(".param(", added);
      site.write(SOURCE, source.replace("added: 0.0", 'added: params.number("added")'));
      await swapped({ added: 1, speed: 55 });
      site.edit("content/index.md", "seed=300", "seed=300 set.added=4");
      await swapped({ added: 4 });

      site.edit("content/index.md", "seed=300", "seed=70000");
      await until(async () => {
        const { time, chance } = await values();
        return time === expected.time && chance !== expected.chance;
      });
      assert.deepEqual(page.errors, []);
    });

    test("stops a framed demo whose script or data has changed, and Start plays the new one", async (t) => {
      const site = new Site({
        "content/index.md": "# Home\n\n{{#demo g}}\n",
        "demos/g/index.html": '<script src="game.js"></script>',
        "demos/g/game.js":
          'fetch("level.txt").then(async (r) => (parent.level = `a ${await r.text()}`));',
        "demos/g/level.txt": "desert",
      });
      const [url] = await start(t, ["serve", site.dir, "--port", "0"]).waitFor(/http:\S+\//);
      const page = await open(t, url);
      async function plays(level) {
        const resting = 'playdoc-arena:is([data-state="ready"], [data-state="paused"])';
        await page.waitForSelector(resting);
        // A swap replays any steps that passed while the level loaded, and pauses at their end.
        await until(async () => {
          if (await page.$(resting)) await page.click('[data-action="toggle"]');
          return page.$('playdoc-arena[data-state="running"]');
        });
        await until(async () => (await page.evaluate(() => window.level)) === level);
      }
      await plays("a desert");
      site.write("demos/g/level.txt", "tundra");
      await plays("a tundra");
      site.edit("demos/g/game.js", "`a ", "`the ");
      await plays("the tundra");
    });
  },
  { only: ["chromium"] },
);

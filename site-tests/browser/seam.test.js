// The page's two seams: a module that differs from today's library, and a run that is not a module.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import zlib from "node:zlib";
import { Embed, fixtureSite, publish } from "../support/arena.js";
import { eachBrowser, serveStatic, until } from "../support/index.js";

const CONTROLS = ["replay", "step-back", "scrub", "step", "speed", "inspect", "share"];

const hosts = {};
before(async () => {
  const site = fixtureSite({
    "content/index.md": "{{#demo probe}}\n\nThe gain is {{#param probe.gain}}.\n",
  });
  // This library has lost all but one of its capabilities, with their methods. It has gained one that the page
  // has never heard of, a field in its declaration, and a field at the head of its moment.
  const web = "arena/src/web/mod.rs";
  site.edit(web, /"seek speed [a-z ]+"/, '"teleport speed"');
  for (const name of ["seek", "history", "save", "load", "skip"]) {
    site.edit("arena/src/web/exports.rs", `"${name}" =>`, `"no_${name}" =>`);
  }
  site.edit("arena/src/inspect/mod.rs", '("version",', '("smells", "[]".into()), ("version",');
  site.edit("arena/src/web/moment.rs", 'field("", "finished"', 'field("", "volume", 11.0); $&');
  hosts.module = await publish(site);

  site.copy("site-tests/fixtures/slow-run.js", "templates/arena/engine.js");
  await site.build("--out", site.path("slow"));
  hosts.slow = await serveStatic(site.path("slow"));
});

const linkTo = (text) => `#run=probe.${zlib.deflateRawSync(text).toString("base64url")}`;

/** Lists the timeline's controls that the reader can see. */
async function shownControls({ page }) {
  const isShown = (control) => control.checkVisibility({ visibilityProperty: true });
  const shown = await Promise.all(
    CONTROLS.map((name) => page.$eval(`[data-action=${name}]`, isShown)),
  );
  return CONTROLS.filter((_, index) => shown[index]);
}

/** An embed of the slow run, with the test's hand on its seeks and loads. */
class SlowEmbed extends Embed {
  /** Gives the calls that the run has had since this was last asked. */
  calls() {
    return this.page.evaluate(() => window.run.calls.splice(0));
  }

  async finishTrip() {
    await until(() => this.page.evaluate(() => Boolean(window.run?.trip)));
    await this.page.evaluate(() => window.run.trip.finish());
  }

  isTripAborted() {
    return this.page.evaluate(() => window.run.trip.signal.aborted);
  }

  /** Gives the scrubber's position, and whether the timeline is marked as busy. */
  timeline() {
    const read = (scrub) => [scrub.valueAsNumber, scrub.parentElement.ariaBusy === "true"];
    return this.page.$eval(this.part("scrub"), read);
  }

  setParam(name, value) {
    const slide = (range, value) => {
      range.value = value;
      range.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return this.page.$eval(this.part(`[data-param=${name}]`), slide, value);
  }

  gainInProse() {
    return this.page.$eval("p > [data-param=gain]", (field) => field.value);
  }
}

eachBrowser("the seams", ({ open }) => {
  test("a module with other capabilities and fields plays, and offers only what it has", async (t) => {
    const embed = new Embed(await open(t, hosts.module.url));
    const { nonce } = await embed.values();
    await embed.start();
    await embed.page.keyboard.press(" ");
    await embed.shows(({ presses }) => presses === 1);
    const end = await embed.pause();
    assert.deepEqual([end.nonce, end.size, end.gain], [nonce, 3, 0.5]);
    assert.match(await embed.text(".pd-moment"), new RegExp(`^step\\s${end.steps} `));
    assert.deepEqual(await shownControls(embed), ["speed"]);

    await embed.page.evaluate((hash) => (location.hash = hash), linkTo("a run"));
    assert.match(await until(() => embed.text(".pd-notice")), /fresh board/);
    await embed.start();
    assert.deepEqual(embed.page.errors, []);
  });

  /** Plays the slow run for six steps with a gain of 0.5, and pauses. */
  async function played(t) {
    const embed = new SlowEmbed(await open(t, hosts.slow.url));
    await embed.click("toggle");
    await embed.reaches("running");
    for (let step = 0; step < 6; step++) await embed.page.keyboard.press(" ");
    assert.equal((await embed.pause()).x, 3);
    await embed.calls();
    return embed;
  }

  test("a slow run is sent only to the latest moment, and the scrubber stays put", async (t) => {
    const embed = await played(t);
    assert.deepEqual(await shownControls(embed), ["step-back", "scrub", "step", "share"]);
    await embed.scrub(1);
    assert.equal(await embed.isTripAborted(), false);
    for (const step of [2, 4]) await embed.scrub(step);
    assert.equal(await embed.isTripAborted(), true);
    await embed.finishTrip();
    assert.deepEqual(await embed.calls(), ["seek 1", "seek 4"]);
    assert.deepEqual([(await embed.values()).steps, await embed.timeline()], [0, [4, true]]);

    // Steps count from the moment that was asked for, and not from the one on show.
    for (let press = 0; press < 2; press++) await embed.click("step-back");
    await embed.finishTrip();
    await embed.finishTrip();
    assert.deepEqual(await embed.calls(), ["seek 2", "pause"]);
    assert.deepEqual([(await embed.values()).x, await embed.timeline()], [1, [2, false]]);
    assert.match(await embed.text(".pd-moment"), /^step\s2 /);
    assert.deepEqual([await embed.state(), embed.page.errors], ["paused", []]);
    assert.ok(!hosts.slow.requests.some((name) => name.endsWith(".wasm")));
  });

  test("a live parameter and Resume wait for a seek, and a fresh world aborts it", async (t) => {
    const embed = await played(t);
    await embed.scrub(2);
    await embed.setParam("gain", 2);
    await embed.click("toggle");
    await embed.page.keyboard.press(" ");
    assert.equal(await embed.isTripAborted(), false);
    await embed.finishTrip();
    assert.deepEqual(await embed.calls(), ["seek 2", "set 1 2", "resume"]);
    assert.deepEqual([await embed.state(), await embed.gainInProse()], ["running", "2.0"]);
    assert.equal((await embed.pause()).x, 3);

    await embed.scrub(1);
    await embed.setParam("size", 7);
    assert.equal(await embed.isTripAborted(), true);
    await embed.finishTrip();
    assert.deepEqual(await embed.calls(), ["pause", "seek 1", "set 0 7"]);
    assert.deepEqual([await embed.state(), await embed.timeline()], ["ready", [0, false]]);
  });

  test("a slow run is shared at the end of its seek, and opens from a link and a swap", async (t) => {
    const sharer = await played(t);
    await sharer.setParam("gain", 1.5);
    await sharer.scrub(4);
    await sharer.click("share");
    await sharer.finishTrip();
    await until(() => sharer.text(".pd-notice"));
    const embed = new SlowEmbed(await open(t, await sharer.page.evaluate(() => location.href)));
    async function arrives(call) {
      await embed.finishTrip();
      await embed.reaches("paused");
      assert.deepEqual(await embed.calls(), [call, "pause"]);
      assert.deepEqual([(await embed.values()).x, await embed.timeline()], [2, [4, false]]);
      assert.equal(await embed.gainInProse(), "1.5");
    }
    await arrives("load");

    await embed.page.evaluate(async () => {
      const html = await (await fetch(location.pathname)).text();
      const fresh = new DOMParser().parseFromString(html, "text/html");
      document.querySelector("playdoc-arena").swap(fresh.querySelector("playdoc-arena"));
    });
    await arrives("restore");
    assert.deepEqual(embed.page.errors, []);
  });

  test("a failed seek fails the arena, but a link that is refused or throws does not", async (t) => {
    const embed = await played(t);
    await embed.scrub(2);
    await embed.page.evaluate(() => window.run.trip.reject(new Error("lost the way")));
    await embed.reaches("failed");
    assert.equal(await embed.text(".pd-failure pre"), "lost the way");

    for (const recording of ["{}", "not JSON"]) {
      await embed.page.$eval(".pd-notice", (notice) => (notice.textContent = ""));
      await embed.page.evaluate((hash) => (location.hash = hash), linkTo(recording));
      await embed.finishTrip();
      assert.match(await until(() => embed.text(".pd-notice")), /fresh board/);
      assert.deepEqual([await embed.state(), await embed.timeline()], ["ready", [0, false]]);
    }
    assert.deepEqual(embed.page.errors, []);
  });
});

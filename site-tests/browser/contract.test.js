// The twelve points of the arena contract (docs/content/reference/arena.md), with real keys, focus and tabs.

import assert from "node:assert/strict";
import fs from "node:fs";
import { before, test } from "node:test";
import { Embed, FILLER, fixtureSite, logFrames, publish } from "../support/arena.js";
import { everyEngine, launch, stays, until } from "../support/index.js";
import { assertNoScroll, assertScrolls, takeWindowFocus } from "../support/reader.js";

const PAGES = {
  "content/index.md": `# Contract

<p id="outside">Some text, <button id="elsewhere" type="button">a button</button>.</p>

{{#demo probe id=one}}

${FILLER}
{{#demo probe id=two seed=7 set.size=5}}

${FILLER}`,
  "content/ticker.md": `{{#demo ticker}}\n\n${FILLER}`,
  "content/framed.md": `{{#demo probe id=one}}\n\n<iframe title="Other" src="/other.html"></iframe>`,
  "content/other.html": "<!DOCTYPE html><title>Other</title><p>Another document",
};

const site = fixtureSite(PAGES, ["probe", "ticker"]);
let host;
before(async () => (host = await publish(site)));

const framesRequested = (page) => page.evaluate(() => window.frameLog.requested);

everyEngine("the arena contract", (session) => {
  const isChromium = session.name === "chromium";
  const noTouch = session.name === "webkit" && "WebKitGTK's driver turns touches into clicks";

  async function visit(t, path = "", options = {}) {
    const viewport = { width: 1280, height: 900, ...options.viewport };
    const page = await session.open(t, host.url + path, {
      prepare: logFrames,
      ...options,
      viewport,
    });
    return {
      page,
      keys: page.keyboard,
      one: new Embed(page, "#one"),
      two: new Embed(page, "#two"),
    };
  }

  async function playing(t, path, options) {
    const visited = await visit(t, path, options);
    await visited.one.start();
    return visited;
  }

  test("1: loading starts nothing, takes no focus and fetches no wasm", async (t) => {
    host.requests.length = host.missing.length = 0;
    const { page, one } = await visit(t);
    await stays(page, async () => [await one.state(), await framesRequested(page)], ["ready", 0]);
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
    assert.deepEqual(
      host.requests.filter((name) => /wasm|engine/.test(name)),
      [],
    );
    assert.equal((await one.values()).size, 3);
    await page.mouse.move(...(await one.point(0.2, 0.2)));
    await until(() => host.requests.some((name) => name.endsWith(".wasm")));
    assert.equal(await one.state(), "ready");
    assert.deepEqual([page.errors, host.missing], [[], []]);
  });

  test("1: neither the script nor any state shifts the layout", async (t) => {
    for (const width of [1280, 360]) {
      let release;
      const held = new Promise((resolve) => (release = resolve));
      host.delay = (name) => /arena\.\w+\.js$/.test(name) && held;
      t.after(() => (host.delay = () => {}));
      const page = await session.open(t, "about:blank", { viewport: { width, height: 900 } });
      const loading = page.goto(host.url);
      const one = new Embed(page, "#one");
      const place = () =>
        page.$eval("#two", (arena) => arena.getBoundingClientRect().y + window.scrollY);
      const isStyled = () =>
        page.$eval("#two", (arena) => getComputedStyle(arena).display === "block");
      await until(() => isStyled().catch(() => false));
      const before = await place();
      release();
      await loading;
      for (const act of [() => {}, () => one.start(), () => one.pause()]) {
        await act();
        assert.ok(Math.abs((await place()) - before) < 0.5, `at ${width} px after ${act}`);
      }
    }
  });

  test("1: Start, Resume and Restart focus a playfield that is in view, and do not scroll", async (t) => {
    const { page, keys, one } = await visit(t);
    await page.evaluate(() => window.scrollBy({ top: 60, behavior: "instant" }));
    await assertNoScroll(page, async () => {
      for (const action of ["toggle", "toggle", "restart"]) {
        await one.focus(action);
        await keys.press("Enter");
        await one.reaches("running");
        assert.ok(await one.hasFocus(".pd-playfield"), action);
        await one.pause();
      }
    });
  });

  test("2: keys scroll the article unless the arena runs with focus inside", async (t) => {
    const { page, one } = await visit(t);
    await assertScrolls(page);
    await one.focus("toggle");
    await assertScrolls(page);
    await one.start();
    await one.pause();
    await page.keyboard.press("ArrowLeft");
    await assertScrolls(page);
    await page.focus("#elsewhere");
    await assertScrolls(page);
    assert.equal((await one.start()).presses, 0);
  });

  test("2: the wheel scrolls over a running playfield", async (t) => {
    const { page, one } = await playing(t);
    await page.mouse.move(...(await one.point(0.3, 0.5)));
    await assertScrolls(page, () => page.mouse.wheel({ deltaY: 100 }));
    assert.equal(await one.state(), "running");
  });

  test("2: a slider and a select keep their keys; a button keeps Space and Enter", async (t) => {
    const { page, keys, one } = await playing(t);
    await one.focus("[data-param=gain]");
    await keys.press("ArrowLeft");
    await one.shows(({ gain }) => gain === 0.4);
    await one.focus("[data-param=palette]");
    await keys.press("ArrowDown");
    await until(() => page.$("#one[data-palette=sunset]"));
    await one.focus(".pd-pad");
    await keys.press(" ");
    await keys.press("Enter");
    assert.equal((await one.shows(({ activations }) => activations === 2)).presses, 0);
    await keys.press("ArrowLeft");
    await one.shows(({ presses }) => presses === 1);
  });

  test("3: a running game gets its keys, once each, and no arrow scrolls", async (t) => {
    const { page, keys, one } = await playing(t);
    await page.evaluate(() => window.scrollBy({ top: 60, behavior: "instant" }));
    await assertNoScroll(page, async () => {
      for (const key of ["ArrowDown", "ArrowDown", "ArrowUp"]) await keys.press(key);
      await one.focus(".pd-playfield");
      await keys.press(" ");
      for (let repeat = 0; repeat < 3; repeat++) await keys.down("ArrowLeft");
    });
    assert.equal((await one.shows(({ left }) => left === 1)).presses, 2);
    await keys.up("ArrowLeft");
    await one.shows(({ left }) => left === 0);
  });

  test("3: chords and function keys stay the browser's", async (t) => {
    const { page, keys, one } = await playing(t);
    await page.evaluate(() => {
      window.taken = [];
      addEventListener("keydown", (event) => {
        if (event.defaultPrevented) window.taken.push(event.key);
        // Alt with an arrow would leave the page.
        event.preventDefault();
      });
    });
    for (const modifier of ["Control", "Alt", "Meta"]) {
      await keys.down(modifier);
      await keys.press("ArrowLeft");
      await keys.up(modifier);
    }
    await keys.press("F2");
    await keys.press(" ");
    await one.shows(({ presses }) => presses > 0);
    assert.equal((await one.advances()).presses, 1);
    assert.deepEqual(await page.evaluate(() => window.taken), [" "]);
  });

  test("3: Meta lets go of held keys, whose keyup would never come", async (t) => {
    const { keys, one } = await playing(t);
    await keys.down("ArrowLeft");
    await one.shows(({ left }) => left === 1);
    await keys.down("Meta");
    await one.shows(({ left }) => left === 0);
    await keys.up("Meta");
    await keys.up("ArrowLeft");
  });

  test("3: a key held at the ending scrolls nothing until it is released", async (t) => {
    const { page, keys, one } = await playing(t);
    await keys.down("ArrowDown");
    // A script ends the round, since a keyboard stops repeating once another key is pressed.
    await one.read(one.part(".pd-playfield"), (field) => {
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "f", code: "KeyF", bubbles: true }));
    });
    await one.reaches("finished");
    await assertNoScroll(page, () => keys.down("ArrowDown"));
    await keys.up("ArrowDown");
    await assertScrolls(page);
  });

  test("4: it pauses when focus leaves, or a pointer presses outside", async (t) => {
    const { page, one } = await playing(t);
    await page.focus("#elsewhere");
    await one.reaches("paused");
    await one.start();
    // The press moves no focus, as on a phone.
    await page.$eval("#outside", (text) => (text.onmousedown = (event) => event.preventDefault()));
    await page.click("#outside");
    await one.reaches("paused");
  });

  test("4, 6: it pauses when the tab is hidden, and stays so when it returns", async (t) => {
    const { page, one } = await playing(t);
    const other = await session.open(t, "about:blank");
    await other.bringToFront();
    await until(() => page.evaluate(() => document.hidden && !document.hasFocus()));
    await one.reaches("paused");
    const values = await one.values();
    await page.bringToFront();
    await until(() => page.evaluate(() => !document.hidden && document.hasFocus()));
    await one.focus(".pd-playfield");
    await stays(page, async () => [await one.state(), await one.values()], ["paused", values]);
  });

  test("4: it pauses when the window blurs and stays visible", async (t) => {
    const { page, one } = await playing(t, "framed/");
    await page.evaluate(() =>
      addEventListener("blur", (event) => (window.blurred = event.isTrusted)),
    );
    await takeWindowFocus(t, session, page);
    await one.reaches("paused");
    assert.deepEqual(await page.evaluate(() => [window.blurred, document.hidden]), [true, false]);
  });

  test("4: it pauses when fullscreen ends", async (t) => {
    const { page, one } = await playing(t);
    // Changing size may take the window's focus for a moment, which would pause it too.
    await page.evaluate(() => (document.hasFocus = () => true));
    await one.click("fullscreen");
    await until(() => page.evaluate(() => document.fullscreenElement?.id === "one"));
    await stays(page, () => one.state(), "running");
    // The window sees the event on its way in and on its way out, so nothing else comes between.
    const around = await page.$eval("#one", (arena) => {
      const stateAt = (capture) =>
        new Promise((resolve) => {
          addEventListener("fullscreenchange", () => resolve(arena.dataset.state), { capture });
        });
      const states = Promise.all([stateAt(true), stateAt(false)]);
      document.exitFullscreen();
      return states;
    });
    assert.deepEqual(around, ["running", "paused"]);
  });

  test("4, 6: it pauses out of view, and stays so back in view", async (t) => {
    const { page, one } = await playing(t);
    await page.mouse.move(...(await one.point(0.3, 0.5)));
    await page.mouse.wheel({ deltaY: 700 });
    await page.mouse.wheel({ deltaY: 700 });
    await one.reaches("paused");
    await page.evaluate(() => window.scrollTo({ top: 0, behavior: "instant" }));
    await stays(page, () => one.state(), "paused");
  });

  test("4: its own controls and text, and a vanishing button, do not pause it", async (t) => {
    const { page, keys, one } = await playing(t);
    await one.click(".pd-status");
    await one.click(".pd-help");
    await one.focus("restart");
    await keys.press("Tab");
    await one.focus(".pd-playfield");
    await keys.press("ArrowRight");
    await keys.press("ArrowRight");
    assert.ok(await one.hasFocus("[aria-label='Slot 1']"));
    for (const next of ["[aria-label='Slot 0']", "[aria-label='Slot 2']", ".pd-playfield"]) {
      await keys.press("Enter");
      await until(() => one.hasFocus(next), { what: next });
    }
    await stays(page, () => one.state(), "running");
  });

  test("4: leaving while the wasm loads is not lost", async (t) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    host.delay = (name) => name.endsWith(".wasm") && held;
    t.after(() => (host.delay = () => {}));
    const { page, one } = await visit(t);
    await one.click("toggle");
    await one.reaches("loading");
    await page.focus("#elsewhere");
    await one.reaches("paused");
    release();
    await stays(page, async () => [await one.state(), await framesRequested(page)], ["paused", 0], {
      duration: 800,
    });
    assert.equal((await one.start()).firstDt, 0);
  });

  test("5, 7: a pause keeps the world, asks for no frame, and resumes from dt 0 with nothing held", async (t) => {
    const { page, keys, one } = await playing(t);
    await keys.down("ArrowLeft");
    await page.mouse.move(...(await one.point(0.3, 0.5)));
    await page.mouse.down();
    await one.shows(({ left, x }) => left === 1 && x > 0);
    const paused = await one.pause();
    assert.equal(paused.firstDt, 0);
    assert.equal(await page.evaluate(() => window.frameLog.open.size), 0);
    const frames = await framesRequested(page);
    await stays(page, async () => [await framesRequested(page), await one.values()], [
      frames,
      paused,
    ]);

    await keys.press("Enter");
    const resumed = await one.advances();
    assert.deepEqual([resumed.nonce, resumed.left, resumed.x], [paused.nonce, 0, -1]);
    await page.mouse.up();
    await keys.up("ArrowLeft");
    await one.pause();
    await one.scrub(paused.steps + 1);
    assert.equal((await one.values()).time, paused.time);
  });

  test("8: there is one frame chain after two Starts, two Restarts and an ending", async (t) => {
    const { page, keys, one } = await visit(t);
    const clickAll = (...actions) => {
      const click = (selectors) => selectors.forEach((one) => document.querySelector(one).click());
      return page.evaluate(
        click,
        actions.map((action) => one.part(action)),
      );
    };
    await clickAll("toggle", "toggle", "toggle", "restart");
    await one.advances();
    await clickAll("restart", "restart");
    await one.advances();
    await keys.press("f");
    await one.reaches("finished");
    assert.equal(await page.evaluate(() => window.frameLog.open.size), 0);
    await clickAll("toggle", "restart");
    await one.advances();
    assert.equal(await page.evaluate(() => window.frameLog.mostOpen), 1);
  });

  test("9: Restart runs a fresh world with nothing held, from a new seed unless one is given", async (t) => {
    const { keys, one, two } = await visit(t);
    const [poster, fixed] = [await one.values(), await two.values()];
    assert.equal((await one.start()).nonce, poster.nonce);
    await keys.down("ArrowLeft");
    await one.shows(({ left }) => left === 1);
    await one.click("restart");
    await keys.down("ArrowLeft");
    const fresh = await one.advances();
    await keys.up("ArrowLeft");
    assert.notEqual(fresh.nonce, poster.nonce);
    assert.deepEqual([fresh.left, fresh.presses, fresh.firstDt], [0, 0, 0]);
    await two.start();
    await two.click("restart");
    assert.equal((await two.advances()).nonce, fixed.nonce);
  });

  test("9: a restarting parameter returns to ready; a live one keeps the world and repaints", async (t) => {
    const { page, keys, one } = await playing(t);
    const paused = await one.pause();
    const color = await one.pixel(0.25, 0.5);
    await page.select(one.part("[data-param=palette]"), "forest");
    assert.notDeepEqual(await one.pixel(0.25, 0.5), color);
    assert.deepEqual([await one.state(), await one.values()], ["paused", paused]);

    await one.start();
    await one.focus("[data-param=size]");
    await keys.press("ArrowRight");
    await one.reaches("ready");
    const { size, steps } = await one.values();
    assert.deepEqual([size, steps], [4, 0]);
    assert.equal(await page.evaluate(() => window.frameLog.open.size), 0);
  });

  test("10: Tab leaves the arena, and Escape pauses and focuses the toggle", async (t) => {
    const { page, keys, one } = await playing(t);
    await one.pause();
    assert.ok(await one.hasFocus("toggle"));
    await one.start();
    const isInside = () => page.$eval("#one", (arena) => arena.contains(document.activeElement));
    for (let presses = 0; await isInside(); presses++) {
      assert.ok(presses < 20, "Tab is trapped");
      await keys.press("Tab");
    }
    await one.reaches("paused");
  });

  test("10: a demo may keep Escape and name its own exit key", async (t) => {
    const { page, keys } = await visit(t, "ticker/");
    const ticker = new Embed(page);
    await ticker.start();
    await keys.press("Escape");
    await ticker.shows(({ escapes }) => escapes === 1);
    await keys.press("q");
    await ticker.reaches("paused");
    assert.ok(await ticker.hasFocus("toggle"));
    await stays(page, () => ticker.values(), await ticker.values());
  });

  test("11: embeds are independent; a panic fails one alone, and Restart revives it", async (t) => {
    host.requests.length = 0;
    const { page, keys, one, two } = await playing(t);
    await keys.press(" ");
    await one.shows(({ presses }) => presses === 1);
    const started = await two.start();
    assert.deepEqual([started.size, started.presses, await one.state()], [5, 0, "paused"]);
    await keys.press("p");
    await two.reaches("failed");
    assert.match(await two.text(".pd-failure"), /the probe <was> told to panic.*lib\.rs:\d+/);
    assert.equal((await one.start()).presses, 1);
    await two.click("restart");
    await two.reaches("running");
    await two.advances();
    assert.equal(host.requests.filter((name) => name.endsWith(".wasm")).length, 1);
    assert.deepEqual(page.errors, []);
  });

  test("11: a demo that cannot be fetched says so, and can be tried again", async (t) => {
    const wasm = site.outputs().find((name) => /probe.*\.wasm$/.test(name));
    const bytes = fs.readFileSync(site.path(`public/${wasm}`));
    const restore = () => site.write(`public/${wasm}`, bytes);
    site.remove(`public/${wasm}`);
    t.after(restore);
    const { one } = await visit(t);
    await one.click("toggle");
    await one.reaches("failed");
    assert.match(await one.text(".pd-failure"), /could not be loaded.*404/);
    restore();
    await one.start();
  });

  test("12: pointer positions are logical at any width, and a lost pointer lets go", async (t) => {
    const { page, one } = await playing(t);
    for (const width of [1280, 360]) {
      await page.setViewport({ width, height: 900 });
      const box = await one.box("canvas");
      assert.ok(Math.abs(box.width / box.height - 2) < 0.02);
      await page.mouse.move(...(await one.point(0.25, 0.75)));
      await page.mouse.down();
      const { x, y } = await one.shows(({ x }) => x >= 0);
      assert.ok(Math.hypot(x - 200, y - 300) < 4, `${x}, ${y} at ${width} px`);
      await page.mouse.up();
      await one.shows(({ x }) => x === -1);
    }
    await page.$eval("#one", (arena) => (arena.onpointerdown = (event) => (window.press = event)));
    await page.hover(one.part(".pd-pad"));
    await page.mouse.down();
    await page.mouse.move(2, 2);
    assert.equal((await one.advances()).pad, 1, "held by capture");
    await page.evaluate(() => window.press.target.releasePointerCapture(window.press.pointerId));
    await page.mouse.move(4, 4);
    await one.shows(({ pad }) => pad === 0);
    await page.mouse.up();
  });

  test("2, 12: only a running playfield captures touch", { skip: noTouch }, async (t) => {
    const { page, one } = await visit(t, "", { viewport: { hasTouch: isChromium } });
    const touchAction = () =>
      page.$eval(one.part(".pd-playfield"), (field) => getComputedStyle(field).touchAction);
    const swipe = async () => {
      const [x, y] = await one.point(0.25, 0.75);
      await page.touchscreen.touchStart(x, y);
      for (let moved = 20; moved <= 100; moved += 20)
        await page.touchscreen.touchMove(x, y - moved);
    };
    assert.equal(await touchAction(), "auto");
    await one.start();
    assert.equal(await touchAction(), "none");
    await assertNoScroll(page, swipe);
    await one.shows(({ y }) => y > 0 && y < 250);
    // Only Chromium's driver can cancel a touch, or scroll by one.
    if (isChromium) {
      await page
        ._client()
        .send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    } else await page.touchscreen.touchEnd();
    await one.shows(({ y }) => y === -1);
    await one.pause();
    assert.equal(await touchAction(), "auto");
    if (isChromium) await assertScrolls(page, swipe);
  });

  test("12: the canvas has one pixel for each of a dense screen's, and does not grow", async () => {
    const browser = await launch(session.name, { defaultViewport: null, scale: 2 });
    try {
      const page = await browser.newPage();
      await page.goto(host.url);
      const one = new Embed(page, "#one");
      await one.start();
      const measure = (canvas) => [
        devicePixelRatio,
        canvas.width,
        canvas.getBoundingClientRect().width,
      ];
      const size = await page.$eval(one.part("canvas"), measure);
      assert.equal(size[0], 2);
      assert.ok(Math.abs(size[1] - 2 * size[2]) <= 1, `${size}`);
      await stays(page, () => page.$eval(one.part("canvas"), measure), size);
    } finally {
      await browser.close();
    }
  });
});

// The text editor, and what becomes of the JavaScript and the shaders that a reader types in it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import zlib from "node:zlib";
import { Embed } from "../support/arena.js";
import { eachBrowser, everyEngine, serveStatic, until } from "../support/index.js";
import { EDITING_CSP, Listing, WALK, chord, played, site } from "./editor-site.js";

const hosts = {};
before(async () => {
  await site.build();
  hosts.strict = await serveStatic(site.out);
  hosts.editing = await serveStatic(site.out, { csp: EDITING_CSP });
  const csp = `${EDITING_CSP} 'unsafe-inline'; style-src 'self' blob:`;
  hosts.inline = await serveStatic(site.out, { csp });
});
after(() => Object.values(hosts).forEach((host) => host.close()));

test("the editor is at most 30 KB gzipped", () => {
  const files = site.outputs().filter((name) => /^assets\/editor\.\w+\.(js|css)$/.test(name));
  assert.equal(files.length, 2);
  const sizes = files.map(
    (name) => zlib.gzipSync(fs.readFileSync(path.join(site.out, name))).length,
  );
  assert.ok(sizes[0] + sizes[1] <= 30_000, `${sizes}`);
});

const failure = (game) => game.text(".pd-failure pre");

everyEngine("the editor", ({ open }) => {
  test("types, indents and undoes, and its code replays the run or says where it is wrong", async (t) => {
    const page = await open(t, hosts.editing.url);
    const { game, before } = await played(page, "KeyA", "KeyB");
    assert.equal(before.x, 4);
    const listing = await new Listing(page).open();
    const lookAlike = (figure) => {
      const colors = (within) =>
        [...figure.querySelectorAll(`${within} :is(.k, .s, .n, .c, .f)`)].map(
          (token) => token.className + token.textContent,
        );
      const area = figure.querySelector("textarea");
      return [colors(".pd-editor"), colors("pre"), area.scrollHeight - area.clientHeight];
    };
    const [colors, listed, hidden] = await listing.read(lookAlike);
    assert.deepEqual([colors, hidden], [listed, 0]);

    await listing.select("// Here.", true);
    for (const key of ["Enter", ..."do{", "Enter", "x", "Enter", "}"])
      await (key === "Enter" ? page.keyboard.press(key) : page.keyboard.type(key));
    const typed = WALK.replace("// Here.", "// Here.\n  do{\n    x\n  }");
    assert.equal(await listing.text(), typed);
    await listing.reports(/^Line 12 /);
    assert.deepEqual([await game.state(), await game.values()], ["paused", before]);

    await listing.select("x\n  }");
    await page.keyboard.press("Tab");
    assert.equal(await listing.text(), typed.replace("x\n  }", "  x\n    }"));
    await chord(page, "Shift", "Tab");
    assert.equal(await listing.text(), typed);
    for (let undone = 0; (await listing.text()) !== WALK; undone++) {
      assert.ok(undone < 12, await listing.text());
      await chord(page, "Control", "KeyZ");
    }
    await chord(page, "Control", "KeyY");
    assert.notEqual(await listing.text(), WALK);
    await chord(page, "Control", "KeyZ");
    assert.equal(await listing.text(), WALK);
    for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
    assert.notEqual(await page.evaluate(() => document.activeElement.localName), "textarea");

    await listing.replace("SPEED = 2", "SPEED = 5");
    assert.deepEqual(await game.shows(({ x }) => x === 10), { ...before, x: 10 });
    await listing.replace("// Here.", "onkeyup = () => missing();");
    await listing.reports(/^Line 8 ReferenceError/);
    assert.equal(await game.state(), "failed");
    assert.match(await failure(game), /^walk\.js, line 8: ReferenceError/);
    await listing.replace(
      "onkeyup = () => missing();",
      "while (x)\nfor (let i = 0; i < 9; i++) steps++;",
    );
    await listing.reports(/^Line 8 This code ran for 2 seconds/);
    await listing.press("revert");
    await game.reaches("paused");
    assert.deepEqual(await game.shows(({ x }) => x === 4), before);
  });

  test("modules, inline scripts, styles and data can all be edited together", async (t) => {
    const page = await open(t, `${hosts.inline.url}parts/`);
    const { game } = await played(page);
    const edits = [
      ["10;", "\n20;"],
      ["* 1", "* 2"],
      ["1000", "2000"],
      ["10px", "30px"],
      ["100", "200"],
    ];
    const listings = edits.map((_, index) => new Listing(page, index));
    for (const [index, [old, text]] of edits.entries())
      await (await listings[index].open()).replace(old, text);
    await game.shows(({ sum, width }) => sum === 2222 && width === 30);
    assert.deepEqual(hosts.inline.missing, []);

    await listings[1].replace("ONE *", "TWO *");
    await listings[1].reports(/^Line 5 ReferenceError/);
    await listings[1].replace("TWO *", "ONE * *");
    await listings[1].reports(/^Line 5 (?!ReferenceError)/);
    await listings[1].replace("ONE * *", "ONE *");
    await listings[2].replace("let steps = 0;", "let steps = null.x;");
    await listings[2].reports(/^Line 11 TypeError/);
  });
});

function declare({ open }) {
  test("the editor loads on request, takes an input method's text, and names a policy's refusal", async (t) => {
    const page = await open(t, hosts.strict.url);
    const { game, before } = await played(page);
    const isLoaded = () => hosts.strict.requests.some((name) => name.startsWith("assets/editor."));
    assert.equal(isLoaded(), false);
    const listing = await new Listing(page).open();
    await listing.select("Here");
    const devtools = await page.createCDPSession();
    await devtools.send("Input.imeSetComposition", {
      text: "にほ",
      selectionStart: 2,
      selectionEnd: 2,
    });
    assert.match(await listing.read((it) => it.querySelector(".pd-editor .c").textContent), /にほ/);
    await devtools.send("Input.insertText", { text: "日本" });
    assert.equal(await listing.text(), WALK.replace("Here", "日本"));
    await listing.reports(/Content-Security-Policy .* must allow script-src blob:/);
    assert.deepEqual([await game.state(), await game.values()], ["paused", before]);
    await chord(page, "Control", "KeyZ");
    assert.equal(await listing.text(), WALK);
  });

  test("endless promises stop a demo that has not started, and a late error stops a running one", async (t) => {
    const page = await open(t, hosts.editing.url);
    const [game, listing] = [new Embed(page), await new Listing(page).open()];
    const endless = "(function again() { Promise.resolve().then(again); })();";
    await listing.replace("let [", `${endless}let [`);
    await listing.reports(/^Line 3 This code ran/);
    await listing.replace(endless, "const deep = () => deep(); onkeyup = deep;");
    await game.reaches("ready");
    await game.start();
    // The run must hold a frame after the key goes down, since only a frame publishes `x`.
    await page.keyboard.down("KeyA");
    await game.shows(({ x }) => x === 2);
    await page.keyboard.up("KeyA");
    await listing.reports(/^Line 3 RangeError/);
    await game.reaches("failed");
    await listing.replace("onkeyup = deep;", "");
    await game.reaches("paused");
    await game.shows(({ x }) => x === 2);
  });

  test("a shader is redrawn, and its errors and endless loops are shown at their lines", async (t) => {
    const page = await open(t, `${hosts.strict.url}glow/`);
    const [game, listing] = [new Embed(page), await new Listing(page).open()];
    const shows = (color) => until(async () => `${await game.pixel(0.5, 0.5)}` === color);
    await listing.replace("color.r", "color.g");
    await shows("0,255,0,255");
    await listing.replace("// Here.", "color = missing;");
    await listing.reports(/^Line 7 .*missing/);
    await shows("0,255,0,255");
    const endless = "while (color.g > 0.0)\nfor (int j = 0; j < 9; j++) color.b += 0.1;";
    await listing.replace("color = missing;", endless);
    await listing.reports(/^Line 7 This loop was stopped after 10,000 turns/);
    assert.equal(await game.state(), "failed");
    await listing.replace("while (color.g > 0.0)", "do color.b += 0.5; while (color.b < 1.0);");
    await shows("0,255,255,255");
    assert.equal(await game.state(), "ready");
    await listing.replace("color.b < 1.0", "u_time > 0.1");
    await listing.reports(/^$/);
    await game.click("toggle");
    await listing.reports(/^Line 7 This loop/);
  });

  test("an exercise opens with its starter, keeps the attempt past the solution, and checks it", async (t) => {
    const page = await open(t, `${hosts.editing.url}task/`);
    const listing = new Listing(page);
    assert.doesNotMatch(await until(() => listing.text()), /\*= 2/);
    const { game, before } = await played(page);
    assert.equal(before.total, 21);
    const goal = () => game.read(".pd-goal", (goal) => goal.dataset.goal);
    await listing.replace("21", "20");
    await game.shows(({ total }) => total === 20);
    await listing.replace("20", "20 +");
    await listing.reports(/^Line 1 /);
    const attempt = await listing.text();
    // The window is too short for both the demo and its solution.
    await page.setViewport({ width: 1280, height: 400 });
    await page.$eval("[data-action=solution]", (it) => it.scrollIntoView({ behavior: "instant" }));
    await page.click("[data-action=solution]");
    await game.shows(({ total }) => total === 42);
    await page.waitForSelector(".pd-afloat");
    await page.click("[data-action=solution]");
    await game.shows(({ total }) => total === 20);
    assert.deepEqual([await listing.text(), await goal()], [attempt, "open"]);
    await listing.replace("20 +", "21 + 21");
    await until(async () => (await goal()) === "met");
  });
}

eachBrowser("edited code", declare, { only: ["chromium"] });

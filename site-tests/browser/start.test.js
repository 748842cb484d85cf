// The start of `playdoc serve`: pages come at once, and demos as they compile.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Embed, FILLER } from "../support/arena.js";
import {
  Site,
  eachBrowser,
  labelDemo,
  playdoc,
  run,
  start,
  stays,
  until,
} from "../support/index.js";

/** This timeout allows for cargo on a busy machine. */
const COMPILE = { timeout: 300_000 };

/** Stands before the real cargo, and holds each compile back until the test lets it go. */
function gatedCargo() {
  const gate = new Site({ calls: "" });
  const script = `#!/usr/bin/env bash
if [[ $1 == build ]]; then
  echo "$*" >> ${gate.path("calls")}
  echo "   Compiling slowly v1.0.0" >&2
  until [[ -e ${gate.path("open")} || -e ${gate.dir}/$(wc -l < ${gate.path("calls")}) ]]; do sleep 0.05; done
fi
PATH=\${PATH#*:} exec cargo "$@"
`;
  fs.writeFileSync(gate.path("cargo"), script, { mode: 0o755 });
  const calls = () => gate.read("calls").split("\n").slice(0, -1);
  return {
    env: { PATH: gate.dir + path.delimiter + process.env.PATH },
    /** Waits for the compile of this number, and gives the demos that it is for. */
    async reaches(number) {
      const call = await until(() => calls()[number - 1], COMPILE);
      return Array.from(call.matchAll(/--package=\S*?(\w+)[#@]\d/g), ([, name]) => name);
    },
    release: (number) => gate.write(String(number), ""),
    open: () => gate.write("open", ""),
  };
}

/** Evaluates in the page, and gives nothing while it is reloading. */
function ask(page, probe, ...args) {
  return page.evaluate(probe, ...args).catch(() => undefined);
}

function standInSays(page, pattern) {
  const words = () => document.querySelector("playdoc-pending").shadowRoot.textContent;
  return until(async () => pattern.test(await ask(page, words)), { what: pattern });
}

eachBrowser(
  "a preview's start",
  ({ open }) => {
    test("pages are served and edited while demos compile, and the open page's come first", async (t) => {
      const lesson = `{{#demo last}}\n\nIt is {{#value last.time}} s.\n\n${FILLER}## Here\n\n${FILLER}`;
      const site = new Site({
        "content/index.md": `# Home\n\n[A demo](../demos/middle/) and first words.\n\n${lesson}`,
      });
      for (const name of ["first", "last", "middle"]) {
        // The arena is far higher than its stand-in.
        site.addDemo(
          name,
          labelDemo(`"${name}"`).replace('"Label", 320, 180', `"${name}", 320, 320`),
        );
      }
      const cargo = gatedCargo();
      const server = start(t, ["serve", site.dir, "--port", "0"], { env: cargo.env });
      const [url] = await server.waitFor(/http:\S+\//, { early: true });
      const page = await open(t, url);
      assert.deepEqual(await cargo.reaches(1), ["first"]);
      await standInSays(page, /last is compiling.*Compiling slowly v1.0.0/s);
      assert.match(await (await fetch(`${url}demos/middle/`)).text(), /<playdoc-pending/);

      const errors = () => document.querySelector("playdoc-errors")?.shadowRoot.textContent ?? "";
      site.edit("content/index.md", "first words", "[later words](nowhere.md)");
      await until(async () => /nowhere.md/.test(await ask(page, errors)));
      site.edit("content/index.md", "[later words](nowhere.md)", "later words");
      await until(() => ask(page, () => /later words.*It is … s/s.test(document.body.textContent)));
      await standInSays(page, /Compiling slowly/);

      const top = () => Math.round(document.getElementById("here").getBoundingClientRect().top);
      await page.evaluate(() =>
        document.getElementById("here").scrollIntoView({ behavior: "instant" }),
      );
      const place = await page.evaluate(top);
      cargo.release(1);
      assert.deepEqual(await cargo.reaches(2), ["first", "last"]);
      cargo.release(2);
      const hasArrived = () =>
        document.readyState === "complete" && document.querySelector("playdoc-arena") !== null;
      await until(() => ask(page, hasArrived), COMPILE);
      await until(async () => Math.abs((await page.evaluate(top)) - place) <= 1);

      // The last demo joins the menu with no reload, which would end the run.
      const embed = new Embed(page);
      await embed.click("toggle");
      await embed.shows(({ time }) => time > 0);
      const moment = await embed.pause();
      assert.deepEqual(await cargo.reaches(3), ["first", "last", "middle"]);
      cargo.open();
      await page.waitForSelector('nav a[href$="demos/middle/"]', COMPILE);
      assert.deepEqual([await embed.state(), await embed.values()], ["paused", moment]);
      await server.waitFor(/Built 1 page.* and 3 demos/);
    });

    test("a run outlasts the arrival of another demo, and a restart of the preview", async (t) => {
      const site = new Site({ "content/index.md": "{{#demo sketch}}\n\n{{#demo first}}\n" });
      assert.equal((await site.run("new", "demo", "sketch", "--js")).status, 0);
      site.addDemo("first", labelDemo('"first"')).edit("Cargo.toml", "demos/*", "demos/first");
      async function serve(port) {
        const cargo = gatedCargo();
        const server = start(t, ["serve", site.dir, "--port", port], { env: cargo.env });
        const [url] = await server.waitFor(/http:\S+\//, { early: true });
        return { cargo, server, url };
      }
      async function played(name) {
        const embed = new Embed(page, `playdoc-arena[data-demo=${name}]`);
        await embed.click("toggle");
        await embed.reaches("running");
        await embed.pause();
        return embed;
      }
      const { cargo, server, url } = await serve("0");
      const page = await open(t, url);
      const sketch = await played("sketch");
      cargo.open();
      await server.waitFor(/Built/);
      await standInSays(page, /first is ready/);
      assert.equal(await sketch.state(), "paused");
      await Promise.all([page.waitForNavigation(), page.click("playdoc-pending >>> button")]);

      const first = await played("first");
      await server.stop();
      const hasBadge = () => page.evaluate(() => Boolean(document.querySelector("playdoc-errors")));
      await until(hasBadge);
      const again = await serve(new URL(url).port);
      await until(async () => !(await hasBadge()));
      await stays(page, () => first.state(), "paused");
      again.cargo.open();
      await again.server.waitFor(/Built/);
      await stays(page, () => first.state(), "paused");
    });

    test("a demo that fails its first compile shows why, and arrives once mended", async (t) => {
      // It calls the browser through wasm-bindgen, which the library itself does without.
      const greeting = `#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = localStorage, js_name = setItem)]
    fn store(key: &str, text: &str);
}
`;
      const source = labelDemo("42").replace("self.0 +=", 'store("said", "héllo");\n$&') + greeting;
      const site = new Site({ "content/index.md": "{{#demo bound}}\n" }).addDemo("bound", source);
      site.edit("demos/bound/Cargo.toml", /$/, 'wasm-bindgen = "0.2"\n');
      const server = start(t, ["serve", site.dir, "--port", "0"]);
      const [url] = await server.waitFor(/http:\S+\//, { early: true });
      const page = await open(t, url);
      await server.waitFor(/does not compile/);
      await standInSays(page, /bound waits for the errors/);
      const errors = await page.$eval("playdoc-errors", (panel) => panel.shadowRoot.textContent);
      assert.match(errors, /`demos\/bound` does not compile.*mismatched types/s);

      site.edit("demos/bound/src/lib.rs", "42", '"mended"');
      const isMended = () =>
        document.readyState === "complete" && /mended/.test(document.body.textContent);
      await until(() => ask(page, isMended), COMPILE);
      const embed = new Embed(page);
      await embed.click("toggle");
      await embed.shows(({ time }) => time > 0);
      assert.equal(await page.evaluate(() => localStorage.said), "héllo");
    });

    test("`init --js` gives a site that grows, builds and plays with no Rust", async (t) => {
      const site = new Site();
      const options = { cwd: site.dir, env: { PATH: new Site().dir } };
      await assert.rejects(run("cargo", [], options), /ENOENT/);
      const succeeds = async (...args) => {
        const { status, stdout, stderr } = await playdoc(args, options);
        assert.deepEqual([status, stderr], [0, ""], args.join(" "));
        return stdout;
      };
      await succeeds("init", ".", "--js");
      await succeeds("new", "page", "more");
      await succeeds("new", "demo", "moon");
      const directives = (await succeeds("new", "demo", "steps", "--stages")).match(/\{\{.*/g);
      site.edit("content/more.md", /$/, `\n{{#demo moon}}\n\n${directives.join("\n\n")}\n`);
      site.edit("demos/steps/demo.toml", "# follow_along", "follow_along");
      assert.match(await succeeds("build"), /3 pages and 3 demos/);
      await succeeds("test");
      assert.ok(!site.exists("Cargo.toml") && !site.exists("arena"));

      const [url] = await start(t, ["serve", "--port", "0"], options).waitFor(/http:\S+\//);
      const embed = new Embed(await open(t, `${url}bounce/`));
      await embed.click("toggle");
      await embed.shows(({ height }) => height < 200);
      await embed.page.waitForSelector("pre [data-literal]");
      assert.deepEqual(embed.page.errors, []);

      await succeeds("new", "demo", "oxide", "--rust");
      await succeeds("new", "demo", "plain", "--js");
      assert.ok(site.exists("demos/oxide/Cargo.toml") && site.exists("demos/plain/sketch.js"));
    });
  },
  { only: ["chromium"] },
);

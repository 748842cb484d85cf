// An author's day under `playdoc serve`: edit, break and mend, with the page open in a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, eachBrowser, playdoc, start, stays, until } from "../support/index.js";

/** Allows for cargo on a busy machine. */
const COMPILE = { timeout: 300_000 };
const DEMO = "demos/ball/src/lib.rs";
const FILLER = "A paragraph to scroll past.\n\n".repeat(80);

async function preview(t, open, site, path = "") {
  const server = start(t, ["serve", site.dir, "--port", "0"]);
  const [url] = await server.waitFor(/http:\S+\//);
  const page = await open(t, url + path);
  /** Gives nothing if the page is reloading. */
  const ask = (probe, ...args) => page.evaluate(probe, ...args).catch(() => undefined);
  const text = () => ask(() => document.readyState === "complete" && document.body.textContent);
  const errors = () =>
    ask(() => document.querySelector("playdoc-errors")?.shadowRoot.textContent ?? "");
  return {
    server,
    page,
    ask,
    errors,
    shows: (part, options) =>
      until(async () => ((await text()) || "").includes(part), { what: part, ...options }),
    reports: (pattern, options) =>
      until(async () => pattern.test(await errors()), { what: pattern, ...options }),
    /** Marks this load of the page, and gives a function that tells whether it is still the same. */
    async mark() {
      await page.evaluate(() => (window.marked = true));
      return () => ask(() => window.marked === true);
    },
  };
}

eachBrowser("the preview", ({ open }) => {
  test("follows a page and an included file as they are edited, broken and mended", async (t) => {
    const site = new Site({
      "content/index.md": `# Home\n\n${FILLER}First words\n\n{{#include /code/main.py:part}}\n`,
      "content/other.md": "# Other\n\nElsewhere\n",
      "code/main.py": "# ANCHOR: part\nfirst_code()\n# ANCHOR_END: part\n",
    });
    const { server, page, ask, shows, reports, mark } = await preview(t, open, site);
    await page.evaluate(() => scrollTo({ top: 1500, behavior: "instant" }));
    const keptScroll = () => until(async () => Math.abs((await ask(() => scrollY)) - 1500) < 2);

    let sameLoad = await mark();
    site.edit("content/other.md", "Elsewhere", "Far away");
    await server.waitFor(/1 unchanged/);
    await stays(sameLoad, true);

    site.edit("content/index.md", "First words", "Second words");
    await shows("Second words");
    await keptScroll();

    sameLoad = await mark();
    site.edit("content/index.md", "Second words", "[<b>Third</b> words](othr.md)");
    await reports(/content\/index\.md:163:\d+[^]*<b>Third<\/b>[^]*did you mean `other\.md`/);
    await shows("Second words");
    assert.equal(await sameLoad(), true);
    site.edit("content/index.md", "othr.md", "other.md");
    await shows("Third words");
    await reports(/^$/);

    site.edit("code/main.py", "first_code", "second_code");
    await shows("second_code");
    site.edit("code/main.py", /part/g, "parts");
    await reports(/`part`[^]*did you mean `parts`/);
    await shows("second_code");
    // Mended to just what it was, the page has no need to reload, yet the errors must go.
    site.edit("code/main.py", /parts/g, "part");
    await reports(/^$/);
    await keptScroll();
    assert.deepEqual(page.errors, []);
  });

  test("shows a site that starts broken, a missing page that appears, and a changed image", async (t) => {
    const picture = (width) =>
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;
    const site = new Site({ "content/index.md": "![A picture](picture.svg)\n" });
    const { ask, shows, reports } = await preview(t, open, site, "later/");
    await reports(/broken image/);
    site.write("content/picture.svg", picture(20));
    await shows("not found");
    site.write("content/later.md", "Here at last ![A picture](picture.svg)\n");
    await shows("Here at last");
    site.write("content/picture.svg", picture(30));
    await until(() => ask(() => document.querySelector("main img").naturalWidth === 30));
  });
});

eachBrowser(
  "the preview of a demo",
  ({ open }) => {
    test("swaps in each new version at the same moment, and shows rustc's errors", async (t) => {
      const site = new Site();
      assert.equal((await playdoc(["init", site.dir])).status, 0);
      const { page, ask, shows, reports, mark } = await preview(t, open, site, "bounce/");
      const arena = () =>
        ask(() => {
          const { dataset, values } = document.querySelector("playdoc-arena");
          return { state: dataset.state, height: values.height };
        });
      const { height: top } = await arena();
      await page.click('[data-action="toggle"]');
      await until(async () => (await arena()).height < top - 20);
      await page.keyboard.press("Escape");
      await until(async () => (await arena()).state === "paused");
      const { height } = await arena();
      const sameLoad = await mark();
      /** The run is the same, and the published height is `extra` more than it was. */
      const replayed = (extra) =>
        until(async () => {
          const now = await arena();
          assert.equal(await sameLoad(), true, "the page reloaded");
          return now.state === "paused" && Math.abs(now.height - height - extra) < 1e-6;
        }, COMPILE);

      site.edit(DEMO, "RADIUS - ball.y)", "RADIUS - ball.y + 1000.0)");
      await replayed(1000);

      site.edit(DEMO, "self.y += self.speed * step.dt;", "self.y += self.sped * step.dt;");
      await reports(/error\[E0609\]: no field `sped`[^]*demos\/ball\/src\/lib\.rs:\d+/, COMPILE);
      await replayed(1000);

      site.edit(DEMO, "self.sped * step.dt;", "self.speed * step.dt;\n        // A new line.");
      site.edit(DEMO, "+ 1000.0", "+ 2000.0");
      await replayed(2000);
      await reports(/^$/);
      await shows("// A new line.");

      site.edit(DEMO, "// A new line.", "// Only words.");
      await shows("// Only words.", COMPILE);
      await replayed(2000);
      assert.deepEqual(page.errors, []);
    });
  },
  { only: ["chromium"] },
);

// A course as a reader meets it: its home page, its numbers, its menu and its footer.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { Site, eachBrowser, serveStatic } from "../support/index.js";

const PHONE = { width: 360, height: 640 };
const RAW = ['canvas width="640"', 'iframe title="A" width="900"', 'video width="900"'];

const site = new Site({
  "playdoc.toml": `course = true
progress = true
extra_css = ["site.css"]
edit_url = "https://example.org/edit/{path}"
repository = "https://example.org/source"
footer = "By *us*. [About](about.md#who)"`,
  "site.css": ":root { --pd-accent: rgb(0, 90, 60) }",
  "content/index.md": "# School\n\nLearn it.\n\n## Plan\n\n{{#syllabus}}\n\nThe end.\n",
  "content/about.md": "---\nlesson: false\n---\n# About\n\n## Who\n",
  "content/first é.md": "---\norder: 1\ndescription: Begin <here>.\n---\n# First\n",
  "content/games/raw.md": `# Raw\n\n${RAW.map((tag) => `<${tag}></${tag.split(" ")[0]}>`).join("\n\n")}`,
  "content/games/snake.md": "# Snake\n",
  "demos/snake/index.html": "<title>Snake</title><canvas></canvas>",
});

let host;
before(async () => {
  await site.build();
  host = await serveStatic(site.out);
});
after(() => host?.close());

const follow = (page, selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);

/** The text of each match that can be seen. */
const shown = (page, selector) =>
  page.$$eval(selector, (all) =>
    all.filter((it) => it.checkVisibility()).map((it) => it.textContent),
  );

test("only the home page loads the syllabus's styles", () => {
  assert.match(site.output("index.html"), /assets\/home\.\w+\.css/);
  assert.doesNotMatch(site.output("first é/index.html"), /home\.\w+\.css/);
});

eachBrowser(
  "a course",
  ({ open }) => {
    test("starts at its first lesson, and later continues at the next", async (t) => {
      const page = await open(t, host.url);
      const lessons = ["1 First", "2 Games", "2.1 Raw", "2.2 Snake"];
      assert.deepEqual(await shown(page, ".pd-syllabus a"), lessons);
      assert.deepEqual(await shown(page, ".pd-cards a"), ["About", "Demos"]);
      assert.deepEqual(await shown(page, ".pd-button"), ["Start the course"]);
      const logo = await page.$eval(
        ".pd-brand svg",
        (svg) => getComputedStyle(svg).backgroundColor,
      );
      assert.equal(logo, "rgb(0, 90, 60)");

      await follow(page, ".pd-start .pd-button");
      assert.deepEqual(await shown(page, ".pd-lesson-number"), ["Lesson 1"]);
      assert.deepEqual(await page.$$eval("footer a", (all) => all.map((a) => a.href)), [
        "https://example.org/edit/content/first%20%C3%A9.md",
        "https://example.org/source",
        `${host.url}about/#who`,
      ]);
      await page.click("#pd-done");
      await follow(page, ".pd-brand");
      assert.deepEqual(await shown(page, ".pd-button"), ["Continue"]);
      assert.deepEqual(await shown(page, ".pd-syllabus [aria-current]"), ["2.1 Raw"]);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual([violations.map(({ id }) => id), page.errors], [[], []]);
    });

    test("on a phone with no script, nothing widens the page and sections expand", async (t) => {
      const prepare = (page) => page.setJavaScriptEnabled(false);
      const page = await open(t, `${host.url}games/raw/`, { viewport: PHONE, prepare });
      assert.ok(await page.$eval("html", (html) => html.scrollWidth <= html.clientWidth));
      assert.deepEqual(await shown(page, ".pd-neighbours a"), [
        "Previous 2 Games",
        "Next 2.2 Snake",
      ]);
      await page.click(".pd-menu-button");
      const inner = () => shown(page, "#pd-menu details a");
      assert.deepEqual(await inner(), ["2.1 Raw", "2.2 Snake"]);
      await page.click("summary[aria-label=Demos]");
      await page.click("summary[aria-label=Games]");
      assert.deepEqual(await inner(), ["Snake (demo)"]);
    });
  },
  { only: ["chromium"] },
);

// Tabs and the Copy button of a session, as a reader meets them.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Site, eachBrowser, serveStatic, until } from "../support/index.js";

const fence = (info, code) => `\`\`\`${info}\n${code}\n\`\`\`\n\n`;
const filler = "Some words.\n\n".repeat(30);
const SET = fence('cpp tab="C++"', "int a;\n".repeat(12)) + fence('lua tab="Lua"', "a = 1");

let host;
before(async () => {
  const site = new Site({
    "content/one.md": `# One\n\n${SET}${filler}${SET}{{#include /ball.gd#fall tab="<GD>"}}\n\n${filler}`,
    "content/two.md": `# Two\n\n${SET}${fence("console", "$ make \\\n  all\nDone\n$ ls")}`,
    "ball.gd": "func fall():\n\tpass\n",
  });
  await site.build();
  host = await serveStatic(site.out);
});

const texts = (page, selector) =>
  page.$$eval(selector, (all) =>
    all.filter((it) => it.checkVisibility()).map((it) => it.textContent),
  );
const chosen = (page) => texts(page, '[role=tab][aria-selected="true"]');
const shown = (page) =>
  page.$$eval(".pd-tab", (all) =>
    all.filter((it) => it.offsetHeight > 0).map((it) => it.firstChild.textContent),
  );

eachBrowser("tabs", ({ open, name }) => {
  test("a choice holds in every set and on the next page, and nothing jumps", async (t) => {
    const page = await open(t, `${host.url}one/`);
    assert.deepEqual(await shown(page), ["C++", "C++"]);
    const lua = (await page.$$("[role=tab]"))[3];
    const top = () => lua.evaluate((tab) => tab.getBoundingClientRect().top);
    await lua.evaluate((tab) => {
      // Safari has no scroll anchoring, so the script must do without it.
      document.documentElement.style.overflowAnchor = "none";
      tab.scrollIntoView({ block: "center", behavior: "instant" });
    });
    const before = await top();
    await lua.click();
    assert.deepEqual(await shown(page), ["Lua", "Lua"]);
    assert.ok(Math.abs((await top()) - before) <= 1);

    await lua.focus();
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await chosen(page), ["Lua", "<GD>"]);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await chosen(page), ["C++", "C++"]);
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Tab");
    const label = await page.evaluate(() => {
      const panel = document.activeElement.closest("[role=tabpanel]");
      return document.getElementById(panel.getAttribute("aria-labelledby")).textContent;
    });
    assert.equal(label, "Lua");

    // This notes the state when parsing ends, which is before any deferred script has run.
    await page.evaluateOnNewDocument(() => {
      const note = () => (window.parsed ??= document.querySelector(".pd-tab").hidden);
      document.addEventListener("readystatechange", () => queueMicrotask(note));
    });
    await page.goto(`${host.url}two/`);
    assert.ok(await page.evaluate(() => window.parsed));
    assert.deepEqual(await shown(page), ["Lua"]);

    await page.$eval(".pd-tab code", (code) =>
      code.dispatchEvent(new Event("beforematch", { bubbles: true })),
    );
    assert.deepEqual(await shown(page), ["C++"]);
    assert.deepEqual(page.errors, []);
  });

  if (name !== "chromium") return;

  test("on paper and with no script, every listing stands under its label", async (t) => {
    const page = await open(t, `${host.url}one/`);
    const labels = ["C++", "Lua", "C++", "Lua", "<GD>"];
    await page.emulateMediaType("print");
    assert.deepEqual([await shown(page), await texts(page, ".pd-tab-label")], [labels, labels]);
    assert.deepEqual(await chosen(page), []);
    await page.emulateMediaType("screen");
    await page.setJavaScriptEnabled(false);
    await page.reload();
    assert.deepEqual([await shown(page), await texts(page, ".pd-tab-label")], [labels, labels]);
  });

  test("Copy takes only the commands of a session", async (t) => {
    const page = await open(t, `${host.url}two/`);
    const permissions = ["clipboard-read", "clipboard-sanitized-write"];
    await page.browserContext().overridePermissions(new URL(host.url).origin, permissions);
    await page.click("[data-lang=console] button");
    await until(async () => (await texts(page, "[data-lang=console] [role=status]"))[0]);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "make \\\n  all\nls");
  });
});

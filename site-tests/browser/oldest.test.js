// The fallbacks for the oldest browsers (docs/content/reference/browsers.md), in new ones with features taken away.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { everyEngine, serveStatic, stays, until } from "../support/index.js";
import { showcase } from "./theme-site.js";

const PHONE = { width: 390, height: 720 };

/** A page with a poster's colours, which has `head` in place of the theme's stylesheet. */
const bare = (head) => `<!DOCTYPE html><title>Bare</title>${head}
<link rel="stylesheet" href="{{ asset('arena/arena.css') }}">
<playdoc-arena data-palette="sunset"><div class="pd-stage"></div></playdoc-arena>`;

const BARE = {
  plain: bare(""),
  meta: bare('<meta name="color-scheme" content="light dark">'),
  layered: bare(`<link rel="stylesheet" href="{{ asset('layered.css') }}">`),
  themed: bare(`<link rel="stylesheet" href="{{ asset('theme.css') }}">`),
};

const SITE_CSS = `:root { --pd-accent: light-dark(#0b6e4f, #6fdcb4) }
.pd-prose { h2 { border: 1px solid light-dark(rgb(1, 2, 3), var(--pd-accent)); border-top-color: red } }
blockquote { color-scheme: dark; color: light-dark(navy, pink); background: none }`;

/** A browser knows these features by no other name, so it treats them as an old one would. */
function withoutFeatures(file, body) {
  if (!file.endsWith(".css")) return body;
  return String(body)
    .replaceAll("light-dark(", "unknown-function(")
    .replaceAll(":popover-open", ":unknown-selector")
    .replaceAll(/content:(?=[^;]*\/ "")/g, "unknown-property:");
}

const withoutPopovers = (file, body) =>
  file.endsWith(".html") ? String(body).replaceAll(" popover ", " ") : withoutFeatures(file, body);

const hosts = {};
before(async () => {
  const site = showcase();
  site.write("playdoc.toml", 'extra_css = ["site.css"]');
  site.write("site.css", SITE_CSS);
  site.write("templates/layered.css", "@layer base { [data-theme=dark] { color-scheme: dark } }");
  const pages = Object.entries(BARE).map(([name, html]) => {
    site.write(`content/${name}.md`, `---\nbare: ${name}\n---\n# ${name}`);
    return `page.extra.bare == "${name}" %}${html}`;
  });
  site.write(
    "templates/page.html",
    `{% if ${pages.join("{% elif ")}{% else %}{% include "default/page.html" %}{% endif %}`,
  );
  await site.build();
  hosts.new = await serveStatic(site.out);
  hosts.old = await serveStatic(site.out, { edit: withoutFeatures });
  hosts.oldMarkup = await serveStatic(site.out, { edit: withoutPopovers });
});

/** The colours of every element that is shown, when the reader has chosen `theme`. */
function colours(page, theme) {
  return page.evaluate((theme) => {
    const { dataset } = document.documentElement;
    if (theme) dataset.theme = theme;
    else delete dataset.theme;
    const names = ["color", "backgroundColor", "borderTopColor", "borderLeftColor"];
    const shown = [...document.querySelectorAll("body, body *")].filter((e) => e.checkVisibility());
    // A mix is written as `color(srgb …)`, in fractions.
    const plain = (colour) => {
      const [red, green, blue, alpha = 1] = colour.match(/[\d.]+(e-\d+)?/g).map(Number);
      const scale = colour.startsWith("color(") ? 255 : 1;
      return [red * scale, green * scale, blue * scale, alpha * 100].map(Math.round);
    };
    return shown.map((element) => {
      const style = getComputedStyle(element);
      // Below a `color-scheme` of its own, an element's variables keep the page's colours.
      const compared = element.closest("blockquote") ? names.slice(0, 2) : names;
      return `${element.localName}.${element.classList} ${compared.map((name) => plain(style[name]))}`;
    });
  }, theme);
}

const isShown = (page, selector) => page.$eval(selector, (node) => node.checkVisibility());
const hasFocus = (page, selector) => page.$eval(selector, (node) => node.matches(":focus-within"));

everyEngine(
  "the oldest browsers",
  ({ open, name }) => {
    /** Opens a page as iOS 16 has it. WebKit has a switch for popovers, and the others do not. */
    async function openOld(t, path, viewport) {
      const prepare = (page) =>
        page.evaluateOnNewDocument(() => {
          for (const verb of ["toggle", "show", "hide"])
            delete HTMLElement.prototype[`${verb}Popover`];
        });
      const page = await (name === "webkit"
        ? open(t, hosts.old.url + path, { viewport })
        : open(t, hosts.oldMarkup.url + path, { viewport, prepare }));
      assert.equal(await page.evaluate(() => "togglePopover" in document.body), false);
      return page;
    }

    test("pairs give the colours that a new browser shows, whatever sets the scheme", async (t) => {
      const page = await open(t, "about:blank");
      const dark = [{ name: "prefers-color-scheme", value: "dark" }];
      // Only Chromium's driver can change the system's scheme, or print.
      const media =
        name === "chromium" ? [{}, { features: dark }, { features: dark, media: "print" }] : [{}];
      const session = name === "chromium" && (await page.createCDPSession());
      for (const path of ["guide/markup", ...Object.keys(BARE)]) {
        const seen = { new: [], old: [] };
        for (const [age, views] of Object.entries(seen)) {
          await page.goto(`${hosts[age].url}${path}/`);
          for (const medium of media) {
            if (session)
              await session.send("Emulation.setEmulatedMedia", { features: [], ...medium });
            for (const theme of [null, "light", "dark"]) views.push(await colours(page, theme));
          }
        }
        assert.deepEqual(seen.old, seen.new, path);
        const followsReader = `${seen.old[1]}` !== `${seen.old[2]}`;
        assert.equal(followsReader, !["plain", "meta"].includes(path), path);
      }
    });

    test("no published rule is nested, and listings keep their line numbers", async (t) => {
      const page = await open(t, `${hosts.old.url}guide/markup/`);
      const nested = await page.evaluate(() => {
        const find = (rule) => {
          const within = [...(rule.cssRules ?? [])];
          return rule.selectorText && within.length > 0
            ? [rule.selectorText]
            : within.flatMap(find);
        };
        return [...document.styleSheets].flatMap(find);
      });
      assert.deepEqual(nested, []);
      const number = (line) => getComputedStyle(line, "::before").content;
      assert.match(await page.$eval(".numbered .l", number), /^("1"|attr\(data-n\))$/);
    });

    test("without popovers, the menus are columns on a laptop", async (t) => {
      const page = await openOld(t, "guide/markup/");
      const [menu, main, contents] = await page.$$eval("#pd-menu, #pd-main, #pd-toc", (columns) =>
        columns.map((column) => column.getBoundingClientRect().toJSON()),
      );
      assert.ok(menu.width > 0 && menu.right <= main.left);
      assert.ok(contents.width > 0 && main.right <= contents.left);
    });

    test("without popovers, a drawer opens, and closes by a link, Escape or a tap beside it", async (t) => {
      const page = await openOld(t, "guide/markup/", PHONE);
      for (const [drawer, close] of [
        ["pd-toc", () => page.click("#pd-toc a[href='#formulas']")],
        ["pd-toc", () => page.mouse.click(10, 400)],
        ["pd-menu", () => page.mouse.click(345, 400)],
        ["pd-menu", () => page.keyboard.press("Escape")],
      ]) {
        assert.equal(await isShown(page, `#${drawer}`), false);
        await page.click(`header [popovertarget=${drawer}]`);
        assert.ok((await isShown(page, `#${drawer}`)) && (await hasFocus(page, `#${drawer}`)));
        await close();
        await until(async () => !(await isShown(page, `#${drawer}`)), { what: String(close) });
      }
      assert.ok(await hasFocus(page, ".pd-menu-button"));
      assert.deepEqual(page.errors, []);
    });

    // This suite's WebKit has no popovers at all.
    if (name === "webkit") return;

    test("a drawer that is not dismissed by itself, as on iOS 17, closes by a tap beside it", async (t) => {
      const page = await open(t, `${hosts.new.url}guide/markup/`, { viewport: PHONE });
      await page.$eval("#pd-menu", (menu) => (menu.popover = "manual"));
      await page.click(".pd-menu-button");
      assert.ok(await isShown(page, "#pd-menu + .pd-close"));
      await page.mouse.click(345, 400);
      await stays(page, () => isShown(page, "#pd-menu"), false);
    });
  },
  { webkitArgs: ["--features=-PopoverAttribute"] },
);

// What a reader does with a listing that has `edit=`, and what becomes of their work.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Embed, FILLER } from "../support/arena.js";
import {
  STRICT_CSP,
  Site,
  eachBrowser,
  run,
  serveStatic,
  start,
  until,
  unzip,
} from "../support/index.js";

const SOURCE = "demos/hop/hop.js";

const HOP = `const SPEED = 2.0;
const WRAPS = true;
let steps = 0;
function move() {
  steps += 1;
  playdoc.values.x = SPEED * steps + (WRAPS ? 0 : 1000);
  playdoc.values.steps = steps;
}
requestAnimationFrame(function frame() {
  move();
  const pen = document.querySelector("canvas").getContext("2d");
  pen.fillRect(playdoc.values.x, 80, 8, 8);
  requestAnimationFrame(frame);
});
`;

const DEMO = {
  "demos/hop/index.html":
    '<canvas width="320" height="180"></canvas><script src="hop.js"></script>\n',
  "demos/hop/demo.toml": "size = [320, 180]\n[values.x]\n[values.steps]\n",
  [SOURCE]: HOP.replaceAll("\n", "\r\n"),
};

const SHADER = {
  "demos/tint/shader.frag": "void main() {\n  gl_FragColor = vec4(0.5);\n}\n",
  "content/tint.md": "{{#include /demos/tint/shader.frag:1:2 edit=tint}}\n\n{{#demo tint}}\n",
};

const PAGE = `# Hop

{{#demo hop}}

{{#include /${SOURCE}:1:2 edit=hop}}

${FILLER}
{{#include /${SOURCE} edit=hop}}

${FILLER}`;

/** The policy that docs/content/reference/editing.md gives for JavaScript. */
const csp = `${STRICT_CSP.replace(" 'wasm-unsafe-eval'", "")} blob:`;

let built;
const site = () =>
  (built ??= (async () => {
    const made = new Site({ ...DEMO, ...SHADER, "content/index.md": PAGE });
    await made.build();
    return made;
  })());

/** A reader's hands on the page's embed and its listings. */
class Reader extends Embed {
  /** The selector of a part of the listing that starts near the embed, or of the one far from it. */
  near = (part) => `figure:has([data-lines="1-2"]) ${part}`;
  far = (part) => `figure:has([data-lines="1-14"]) ${part}`;
  speed = '[data-literal="0"][role]';

  async ready() {
    await this.page.waitForSelector(".pd-edit-bar");
    return this;
  }

  async press(action) {
    const button = this.near(`[data-action=${action}]:not([hidden])`);
    await this.page.waitForSelector(button);
    await this.page.click(button);
  }

  /** The demo has no number of steps until it has taken one. */
  async advances() {
    await this.shows(({ steps }) => steps > 0);
    return super.advances();
  }

  texts(selector = this.speed) {
    return this.page.$$eval(selector, (all) => all.map((element) => element.textContent));
  }

  says(pattern) {
    const notes = async () => (await this.texts(".pd-edit-note")).join("");
    return until(async () => pattern.test(await notes()), { what: `the note ${pattern}` });
  }

  async centre(selector) {
    const box = await this.read(selector, (element) => element.getBoundingClientRect().toJSON());
    return [box.x + 6, box.y + box.height / 2];
  }

  async type(text) {
    await this.page.click(this.near(this.speed));
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  async drag(selector, pixels) {
    const [x, y] = await this.centre(selector);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + pixels, y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** Waits until the run has moved at this speed, and gives its steps. */
  async movesAt(speed, extra = 0) {
    const isSo = ({ x, steps }) => steps > 0 && Math.abs(x - speed * steps - extra) < 1e-9;
    return (await this.shows(isSo)).steps;
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Gives the next file that the page saves, and the next text that it copies. */
  overhear() {
    return this.page.evaluate(() => {
      const create = URL.createObjectURL;
      HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (blob) => {
        if (blob.type.endsWith("zip"))
          blob.arrayBuffer().then((bytes) => (window.saved = [...new Uint8Array(bytes)]));
        return create(blob);
      };
      navigator.clipboard.writeText = async (text) => void (window.copied = text);
      navigator.clipboard.write = async ([item]) => {
        window.copied = await (await item.getType("text/plain")).text();
      };
    });
  }

  async bundle() {
    const folder = new Site({ "a.zip": Buffer.from(await this.heard("saved")) });
    return unzip(folder.path("a.zip"));
  }

  heard(name) {
    return until(() => this.page.evaluate((name) => window[name], name), { what: name });
  }
}

eachBrowser(
  "an editable listing",
  ({ name, open }) => {
    /** Each host has a port, and so a storage, of its own. */
    async function visit(t, { edit, path = "", ...options } = {}) {
      const host = await serveStatic((await site()).out, { csp, edit });
      t.after(host.close);
      const page = await open(t, host.url + path, options);
      return Object.assign(await new Reader(page).ready(), { host });
    }

    test("is dragged, typed and stepped, and the same run follows", async (t) => {
      const reader = await visit(t);
      const { page, near, speed } = reader;
      assert.deepEqual(
        reader.host.requests.filter((path) => /sources|editor|export/.test(path)),
        [],
      );
      assert.equal((await reader.texts('[data-literal][tabindex="0"]')).length, 2);
      await reader.start();
      await page.mouse.move(...(await reader.centre(near(speed))));
      await page.mouse.down();
      await reader.advances();
      await page.mouse.up();
      await page.keyboard.press("Escape");
      await reader.advances();
      const { steps } = await reader.pause();

      await reader.drag(near(speed), 80);
      assert.equal(await reader.movesAt(3), steps);
      assert.deepEqual(await reader.texts("[data-was='2.0']"), ["3.0", "3.0"]);
      assert.equal(await page.evaluate(() => `${getSelection()}`), "");
      await page.keyboard.press("ArrowUp");
      await reader.movesAt(3.1);
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("Enter");
      await reader.movesAt(3.1, 1000);
      await page.keyboard.press("Delete");
      await reader.type("fast");
      await reader.says(/Type a number/);
      await page.keyboard.press("Escape");
      await reader.type("-4");
      assert.equal(await reader.movesAt(-4), steps);

      await reader.overhear();
      await page.click(near(".pd-listing-tools button"));
      assert.equal(await reader.heard("copied"), "const SPEED = -4.0;\nconst WRAPS = true;");
      await reader.press("download");
      const bundle = await reader.bundle();
      assert.equal(bundle.read(SOURCE), DEMO[SOURCE].replace("2.0", "-4.0"));
      assert.match(bundle.read("README.md"), /your edits to `demos\/hop\/hop.js`/);
      assert.ok(bundle.exists("index.html"));

      await reader.press("revert");
      assert.equal(await reader.movesAt(2), steps);
      await reader.press("undo");
      await reader.movesAt(-4);
      assert.deepEqual(page.errors, []);
    });

    test("keeps edits, runs them only when asked, and sets them aside for new code", async (t) => {
      let isNew = false;
      const edit = (file, body) =>
        isNew && /sources/.test(file)
          ? `${body}`.replaceAll('"digest":"', '"digest":"0').replace("let steps", "var steps")
          : body;
      const reader = await visit(t, { edit });
      await reader.type("5");
      await until(async () => (await reader.texts())[0] === "5.0");
      await reader.reload();
      await reader.says(/earlier edits/);
      assert.deepEqual(await reader.texts(), ["5.0", "5.0"]);
      await reader.start();
      await reader.movesAt(2);
      await reader.press("apply");
      const steps = await reader.movesAt(5);
      await reader.click("restart");
      await reader.shows((values) => values.steps > steps);
      await reader.movesAt(5);

      isNew = true;
      await reader.reload();
      await reader.page.waitForSelector(".pd-edit-aside samp");
      assert.deepEqual(await reader.texts(), ["2.0", "2.0"]);
      assert.match((await reader.texts(".pd-edit-aside samp"))[0], /^\+const SPEED = 5\.0;$/m);
      await reader.overhear();
      await reader.page.click(".pd-edit-aside summary");
      await reader.press("copy-aside");
      assert.equal(await reader.heard("copied"), HOP.replace("2.0", "5.0"));
      await reader.press("discard");
      assert.equal(await reader.page.evaluate(() => localStorage.length), 0);

      await reader.page.evaluate(() => {
        Storage.prototype.setItem = () => {
          throw new DOMException("", "QuotaExceededError");
        };
      });
      await reader.type("6");
      await reader.says(/storage is full/);
    });

    test("shares its literals and no code, and a link leaves the reader's own edits", async (t) => {
      const reader = await visit(t);
      const { page, host } = reader;
      await reader.start();
      const { steps } = await reader.pause();
      const plain = await reader.share();
      await reader.type("7");
      await reader.movesAt(7);
      await reader.click("share");
      const link = await until(() =>
        page.evaluate(() => location.hash.includes("&edit=") && location.href),
      );

      await reader.type("9");
      await reader.press("edit");
      await page.waitForSelector(reader.near("textarea:focus"));
      await page.keyboard.type("// Mine");
      await page.keyboard.press("Enter");
      await page.waitForSelector(reader.far("textarea"));
      await reader.press("apply");
      await reader.movesAt(9);
      // The end of a replay clears the notice, and this edit changes no value that would show that end.
      await until(async () => {
        const notice = await reader.text(".pd-notice");
        return /no other edits/.test(notice) || reader.click("share");
      });

      await page.goto("about:blank");
      await page.goto(link);
      await reader.reaches("paused");
      assert.equal(await reader.movesAt(7), steps);
      await reader.says(/came with a link/);
      assert.deepEqual(await reader.texts("[data-was]"), ["7.0", "7.0"]);
      await page.evaluate((link) => (location.href = link), plain);
      assert.equal(await reader.movesAt(2), steps);
      await page.goto(host.url);
      await reader.says(/earlier edits/);
      const text = await (
        await page.waitForSelector(reader.far("textarea"))
      ).evaluate((it) => it.value);
      assert.match(text, /\/\/ Mine\n/);
      assert.match(text, /SPEED = 9\.0/);
      assert.deepEqual(page.errors, []);
    });

    if (name !== "chromium") return;

    test("names a download's prebuilt page for what it is, if that lacks the edits", async (t) => {
      const reader = await visit(t, { path: "tint/" });
      await reader.type("1");
      await reader.page.waitForSelector("[data-was]");
      await reader.overhear();
      await reader.click("download");
      const bundle = await reader.bundle();
      await reader.says(/original\.html, does not/);
      assert.match(bundle.read("demos/tint/shader.frag"), /vec4\(1\.0\)/);
      assert.deepEqual(
        [bundle.exists("index.html"), bundle.exists("original.html")],
        [false, true],
      );
    });

    test("on a phone, scrolls under a finger, and floats a far demo beside a drag", async (t) => {
      const viewport = { width: 390, height: 844, isMobile: true, hasTouch: true };
      const reader = await visit(t, { viewport });
      const { page, far, speed } = reader;
      const show = () =>
        reader.read(far(speed), (it) =>
          it.scrollIntoView({ block: "center", behavior: "instant" }),
        );
      async function swipe(across, down) {
        const [x, y] = await reader.centre(far(speed));
        const finger = await page.touchscreen.touchStart(x, y);
        for (const share of [0.25, 0.5, 1]) await finger.move(x + across * share, y + down * share);
        await finger.end();
      }
      await show();
      const top = await page.evaluate(() => scrollY);
      await swipe(80, 0);
      await until(async () => (await reader.texts())[1] === "3.0");
      assert.equal(await page.evaluate(() => scrollY), top);
      const picture = await reader.box(".pd-playfield");
      const [, y] = await reader.centre(far(speed));
      assert.ok(
        picture.top >= 0 && picture.bottom < y && picture.width > 300,
        JSON.stringify(picture),
      );

      await swipe(3, -150);
      await until(() => page.evaluate((top) => scrollY > top, top));
      assert.deepEqual(await reader.texts(), ["3.0", "3.0"]);
      await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
      await page.waitForSelector(".pd-afloat", { hidden: true });
    });

    test("plays in the floating picture, over a sidebar, when only Start is in sight", async (t) => {
      const reader = await visit(t, { viewport: { width: 1280, height: 500 } });
      const { page, speed } = reader;
      await reader.read(".pd-playfield", (it) =>
        scrollBy({ top: it.getBoundingClientRect().bottom - 60, behavior: "instant" }),
      );
      await page.focus(reader.near(speed));
      await page.keyboard.press("ArrowUp");
      await page.waitForSelector(".pd-afloat");
      await reader.movesAt(2.1);
      await page.evaluate(() => {
        const sidebar = document.body.appendChild(document.createElement("aside"));
        Object.assign(sidebar.style, { position: "fixed", inset: "0 0 0 70%" });
      });
      await page.mouse.click(...(await reader.centre("[data-action=toggle]")));
      await until(async () => (await reader.state()) === "running");
    });

    test("under serve, gives a patch that git takes past markers and CRLF", async (t) => {
      const marked = HOP.replace(
        "const SPEED = 2.0;\n",
        "// STAGE: ..run\n// | const SPEED = 2.0;\n// STAGE_END\nconst SPEED = 8; // STAGE: run\n",
      )
        .replace("true;", "true; // STAGE: walk")
        .replaceAll("\n", "\r\n");
      const repository = new Site();
      await run("git", ["init", "-q"], { cwd: repository.dir });
      const site = new Site(
        {
          ...DEMO,
          [SOURCE]: marked,
          "demos/hop/demo.toml": `stages = ["walk", "run"]\n${DEMO["demos/hop/demo.toml"]}`,
          "content/index.md": `{{#demo hop stage=walk id=hop}}\n\n{{#include /${SOURCE}:1:2 stage=walk edit=hop}}\n`,
        },
        repository.path("course"),
      );
      const [url] = await start(t, ["serve", site.dir, "--port", "0"]).waitFor(/http:\S+\//);
      const reader = await new Reader(await open(t, url)).ready();
      const { page } = reader;
      await reader.start();
      const { steps } = await reader.pause();
      await reader.type("4");
      await page.click("[role=switch][data-literal]");
      await reader.movesAt(4, 1000);
      await reader.overhear();
      await reader.press("patch");
      repository.write("edits.patch", await reader.heard("copied"));
      const { status, stderr } = await run("git", ["apply", "edits.patch"], {
        cwd: repository.dir,
      });
      assert.equal(status, 0, stderr);
      assert.equal(site.read(SOURCE), marked.replace("2.0", "4.0").replace("true", "false"));

      // The hot swap finds the edits in the author's code, and the new listing is live.
      await page.waitForFunction(
        () => !document.querySelector("[data-was]") && localStorage.length === 0,
      );
      await page.waitForSelector(reader.speed);
      assert.deepEqual(
        [await reader.texts(), await reader.texts(".pd-edit-aside details")],
        [["4.0"], []],
      );
      await reader.type("6");
      assert.equal(await reader.movesAt(6, 1000), steps);
      assert.equal((await reader.texts(".pd-edit-bar")).length, 1);
    });
  },
  { only: process.env.PLAYDOC_BROWSERS?.split(",") ?? ["chromium"] },
);

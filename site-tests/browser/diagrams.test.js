// Diagrams and players as a reader meets them, on a host that allows no inline style or script.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Site, eachBrowser, serveStatic } from "../support/index.js";

const fence = (info, ...lines) => ["```mermaid " + info, ...lines, "```\n"].join("\n");
const LABEL = "<script>alert(1)</script> & Vec<T>";

const PAGE = [
  fence('id=fig-door caption="A door"', "stateDiagram-v2", "Closed --> Open: push"),
  fence("", "stateDiagram-v2", "Up --> Down"),
  fence(
    "",
    "flowchart LR",
    "accTitle: A long way",
    `A["${LABEL}"] --> B[Second station] --> C[Third station] --> D[Fourth station]`,
    "style B fill:#ffd",
    'style C fill:red" onclick="alert(1),stroke:url(/pixel.png)',
  ),
  "![A beep](beep.wav)\n",
].join("\n");

/** A tenth of a second of silence. */
const WAV = Buffer.concat([
  Buffer.from("524946464403000057415645666d74201000000001000100401f0000401f000001000800", "hex"),
  Buffer.from("6461746120030000", "hex"),
  Buffer.alloc(800, 128),
]);

test("a note stays on its side of a frame, and a generic class is one class", async () => {
  const sequence = [
    "sequenceDiagram",
    "autonumber",
    "Note over A: Before",
    "loop Often",
    "A--xB: Lost",
  ];
  sequence.push("Note over B: Within", "end", "Note over A,B: After", "A<<->>B: Both");
  const classes = [
    "classDiagram",
    "class Filter~T~ { <<interface>>",
    "+step()",
    "}",
    "Filter <|-- Fir",
  ];
  const site = new Site({
    "content/index.md": fence("", ...sequence) + fence("", ...classes, "<<final>> Fir"),
  });
  assert.doesNotMatch((await site.build()).stderr, /warning/);
  const [first, second] = site.output("index.html").split('class="pd-drawing"').slice(1);
  const texts = (svg) =>
    [...svg.matchAll(/<text [^>]*?\by="([\d.]+)".*?<\/text>/gs)].map(([all, y]) => [
      all.replace(/<.*?>/g, ""),
      +y,
    ]);
  const heights = Object.fromEntries(texts(first));
  const frame = first.match(/<rect[^>]*stroke-dasharray[^>]*>/)[0];
  const [top, height] = ["y", "height"].map((name) => +frame.match(` ${name}="(.*?)"`)[1]);
  const inside = ["Before", "Lost", "Within", "After", "Both"].filter(
    (words) => heights[words] > top && heights[words] < top + height,
  );
  assert.deepEqual(inside, ["Lost", "Within"]);
  assert.deepEqual(Object.keys(heights).filter(Number), ["1", "2"]);
  const words = texts(second)
    .map(([text]) => text)
    .join();
  assert.deepEqual(words.match(/Filter|Fir|interface|final/g).sort(), [
    "Filter",
    "Fir",
    "final",
    "interface",
  ]);
});

let host;
before(async () => {
  const site = new Site({ "content/index.md": PAGE, "content/beep.wav": WAV });
  assert.doesNotMatch((await site.build()).stderr, /warning/);
  host = await serveStatic(site.out);
});

/** The colours of the text of two nodes, and of the first one's outline. */
function paints() {
  const text = (words) =>
    [...document.querySelectorAll("svg text")].find((it) => it.textContent === words);
  const outline = document.querySelector('#fig-door [stroke*="outline"]');
  return {
    text: getComputedStyle(text("Closed")).fill,
    onOwnFill: getComputedStyle(text("Second station")).fill,
    outline: getComputedStyle(outline).stroke,
    prose: getComputedStyle(document.querySelector(".pd-prose")).color,
  };
}

eachBrowser(
  "a page with diagrams and a player",
  ({ open }) => {
    test("names them, keeps their text as text, and follows the theme", async (t) => {
      const page = await open(t, host.url, { viewport: { width: 390, height: 844 } });
      const found = await page.$$eval(".pd-drawing > svg", (drawings) => ({
        names: drawings.map((svg) => svg.getAttribute("aria-label")),
        description: drawings[0].querySelector("desc").textContent,
        words: drawings[2].querySelector("g").textContent.replace(/\s/g, ""),
        isActive: drawings.some((svg) => svg.querySelector("script, [onclick]")),
        ids: drawings.flatMap((svg) => [...svg.querySelectorAll("[id]")].map(({ id }) => id)),
        heads: drawings.slice(0, 2).map((svg) => {
          const arrow = svg.querySelector("[marker-end]").getAttribute("marker-end");
          return svg.contains(document.getElementById(arrow.slice(5, -1)));
        }),
        scales: drawings.map((svg) => +svg.getScreenCTM().a.toFixed(1)),
        pageOverflows: document.documentElement.scrollWidth > innerWidth,
      }));
      assert.deepEqual(found.names, ["A door", "Diagram", "A long way"]);
      assert.equal(found.description, "Closed → Open: push.");
      assert.ok(found.words.includes(LABEL.replace(/\s/g, "")), found.words);
      assert.deepEqual(found.ids, [...new Set(found.ids)]);
      assert.deepEqual([found.isActive, found.heads], [false, [true, true]]);
      assert.deepEqual([found.scales, found.pageOverflows], [[1, 1, 0.7], false]);

      const light = await page.evaluate(paints);
      await page.evaluate(() => {
        document.documentElement.dataset.theme = "dark";
        document.documentElement.style.setProperty("--pd-accent", "rgb(1, 2, 3)");
      });
      const dark = await page.evaluate(paints);
      assert.deepEqual([light.text, dark.text], [light.prose, dark.prose]);
      assert.notEqual(light.text, dark.text);
      assert.deepEqual([dark.onOwnFill, dark.outline], [light.onOwnFill, "rgb(1, 2, 3)"]);
      assert.deepEqual([page.errors, host.missing], [[], []]);
    });

    test("fetches a sound only when it is played, and prints a link to it", async (t) => {
      const page = await open(t, host.url);
      assert.ok(!host.requests.includes("beep.wav"));
      await page.click("#fig-door");
      const duration = await page.$eval('audio[aria-label="A beep"]', async (audio) => {
        await audio.play();
        return audio.duration;
      });
      assert.equal(duration, 0.1);

      const shown = () => page.$eval(".pd-player", (player) => player.innerText.trim());
      assert.equal(await shown(), "");
      await page.emulateMediaType("print");
      assert.equal(await shown(), "Audio: A beep");
      const isCut = (boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth);
      assert.equal(await page.$$eval(".pd-drawing", isCut), false);
    });
  },
  { only: ["chromium"] },
);

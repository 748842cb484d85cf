// The picture that other sites show beside a link to a page.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Embed, fixtureSite, publish } from "../support/arena.js";
import { compileQuickly, eachBrowser } from "../support/index.js";
import { distance, photograph, points } from "./pictures.js";

compileQuickly();

const BASE_URL = "https://example.org/course/";

const site = fixtureSite(
  {
    "playdoc.toml": `base_url = "${BASE_URL}"`,
    "content/index.md": "# Dial\n\n{{#demo dial}}\n",
    "content/a/own.md": "---\nimage: my cover.jpg\n---\n{{#demo dial}}\n",
    "content/a/given.md": '{{#demo dial poster="my cover.jpg"}}\n',
    "content/a/my cover.jpg": "a picture",
    "content/plain.md": "# Plain\n",
  },
  ["dial"],
).remove("demos/probe");

let host;
before(async () => (host = await publish(site)));

const imageOf = (page) => site.output(`${page}index.html`).match(/og:image" content="(.*?)"/)?.[1];

test("a page's own picture comes before its poster, and a page with neither has none", () => {
  const cover = `${BASE_URL}a/my%20cover.jpg`;
  assert.deepEqual(["a/own/", "a/given/", "plain/"].map(imageOf), [cover, cover, undefined]);
  assert.equal(imageOf("demos/dial/"), imageOf(""));
});

eachBrowser(
  "the picture of a poster",
  ({ open }) => {
    test("looks as the browser draws the poster", async (t) => {
      const page = await open(t, host.url);
      const embed = new Embed(page);
      const poster = await photograph(page, embed);
      // The scene of 600 by 300 is drawn at twice its size, with 15 pixels above it.
      const places = points(0, 0, 40, 20).map(([x, y]) => [15 * x + 7, 15 * y + 7]);
      const drawn = await page.evaluate(
        async (url, places) => {
          const image = await createImageBitmap(await (await fetch(url)).blob());
          const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
          context.drawImage(image, 0, 0);
          return places.map(([x, y]) => [...context.getImageData(2 * x, 2 * y + 15, 1, 1).data]);
        },
        imageOf("").replace(BASE_URL, host.url),
        places,
      );
      const unlike = places.filter(([x, y], at) => distance(poster(x, y), drawn[at]) > 24);
      // Only edges and letters differ.
      assert.ok(unlike.length < places.length / 25, `${unlike.length} points differ`);
    });
  },
  { only: ["chromium"] },
);

test("a picture that has gone is reported, and without an address none is made", async () => {
  const { stderr } = await site
    .remove("content/a/my cover.jpg")
    .remove("content/a/given.md")
    .build();
  assert.match(
    stderr,
    /warning: the page's image `my cover\.jpg` is not in the site.*own\.md:2:8/s,
  );
  assert.equal(imageOf("a/own/"), imageOf(""));
  await site.write("playdoc.toml", "").build();
  assert.deepEqual(
    [imageOf(""), site.outputs().filter((name) => name.endsWith(".png"))],
    [undefined, []],
  );
});

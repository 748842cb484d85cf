// playdoc.toml, and the ways in which people save text files.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { Site, playdoc, temporaryFolder } from "../support/index.js";
import { snapshot } from "./output-support.js";

const HOME = { "content/index.md": "# Home\n" };
const TEXTS = {
  "playdoc.toml": 'title = "Café 日本"\ndescription = """\nOne\ntwo"""\n',
  "content/index.md":
    "---\ntitle: Été 🎮\n---\n# Été\n\nOne\ntwo\n\n```\n{{#include /code.txt:2:3}}\n```\n",
  "code.txt": "one\nzwei ü\nthree\nfour\n",
};
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

test("marks, line ends and UTF-16 give the same site as clean files", async () => {
  const clean = new Site(TEXTS);
  await clean.build();
  assert.match(clean.output("index.html"), /Café 日本[^]*zwei ü/);
  const savings = {
    "a byte-order mark": (text) => `\uFEFF${text}`,
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    CR: (text) => text.replaceAll("\n", "\r"),
    "UTF-16 LE with CRLF": (text) => utf16(text.replaceAll("\n", "\r\n")),
    "UTF-16 BE": (text) => utf16(text).swap16(),
  };
  for (const [kind, save] of Object.entries(savings)) {
    const site = new Site(
      Object.fromEntries(Object.entries(TEXTS).map(([name, text]) => [name, save(text)])),
    );
    await site.build();
    assert.deepEqual(snapshot(site.out), snapshot(clean.out), kind);
  }
});

test("an odd folder name or another locale gives the same site", async () => {
  const clean = new Site(TEXTS);
  await clean.build();
  const folders = [
    "my site (copy)",
    "сайт é",
    "100% #1 [a]&'b'",
    ".hidden",
    "-dash",
    "content",
    "target",
  ];
  for (const [index, folder] of folders.entries()) {
    const site = new Site(TEXTS, path.join(temporaryFolder(), folder));
    const env = { LC_ALL: ["C", "tr_TR.UTF-8", "de_DE.ISO-8859-1"][index % 3], TZ: "Pacific/Apia" };
    const { status, stderr } = await playdoc(["build", `${site.dir}/`], { env });
    assert.equal(status, 0, stderr);
    assert.deepEqual(snapshot(site.out), snapshot(clean.out), folder);
  }
});

test("a legacy encoding, or UTF-16 with no mark, is an error that names the file", async () => {
  for (const [name, text] of Object.entries(TEXTS)) {
    for (const encoding of ["latin1", "utf16le"]) {
      const errors = await new Site({ ...TEXTS, [name]: Buffer.from(text, encoding) }).fail(
        "--lenient",
      );
      assert.match(errors, new RegExp(`\`${name}\` is not UTF-8[^]*save it as UTF-8`));
    }
  }
});

test("a file past the size limit is refused", async () => {
  const site = new Site({ "content/index.md": Buffer.alloc((16 << 20) + 1, "word ") });
  assert.match(await site.fail(), /`content\/index\.md` is larger than the limit of 16 MiB/);
});

test("an unknown setting is reported with the nearest one", async () => {
  const site = new Site({
    ...HOME,
    "playdoc.toml": 'title = "Course"\nbaseURL = "https://example.org"\n',
  });
  assert.match(
    (await site.build()).stderr,
    /unknown setting `baseURL`.*\n.*playdoc\.toml:2:1[^]*did you mean `base_url`/,
  );
  assert.match(site.output("index.html"), /Course/);
});

test("every bad value is reported at its line", async () => {
  const settings =
    'search = "no"\nbase_url = "example.org"\nlanguage = "English"\nextra_css = "a.css"\n';
  const errors = await new Site({ ...HOME, "playdoc.toml": settings }).fail();
  assert.deepEqual(errors.match(/(?<=playdoc\.toml:)\d+/g), ["1", "2", "3", "4"]);
  assert.match(
    await new Site({ ...HOME, "playdoc.toml": "\ntitle = Course\n" }).fail(),
    /playdoc\.toml:2:9/,
  );
});

test("--base-url overrides the setting, with or without a final slash", async () => {
  const site = new Site({ ...HOME, "playdoc.toml": 'base_url = "https://example.org/a"\n' });
  await site.build();
  assert.match(site.output("sitemap.xml"), /<loc>https:\/\/example\.org\/a\/<\/loc>/);
  await site.build("--base-url", "https://example.net/b/");
  assert.match(site.output("sitemap.xml"), /<loc>https:\/\/example\.net\/b\/<\/loc>/);
});

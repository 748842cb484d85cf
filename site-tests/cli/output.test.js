// What `build` writes, and all that it must leave alone.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { Site, playdoc, temporaryFolder } from "../support/index.js";
import { snapshot } from "./output-support.js";

const RECORD = "public/.playdoc-files.json";
const PAGES = { "content/index.md": "# Home\n", "content/jump.md": "# Jump\n" };

describe("the command", () => {
  test("maps sources to outputs, without cargo, and sums up", async () => {
    const site = new Site({
      "content/README.md": "# Home\n",
      "content/a/_index.md": "# A\n",
      "content/a/b.md": "# B\n",
      "content/c/index.md": "# C\n",
      "content/c/Loud.MD": "# Loud\n",
      "content/a/data.bin": Buffer.from([0, 255, 13, 10]),
      "content/.well-known/security.txt": "text",
    });
    const { status, stdout, stderr } = await playdoc(["build"], {
      cwd: site.dir,
      env: { PATH: "", CARGO: "" },
    });
    assert.deepEqual([status, stderr], [0, ""]);
    assert.match(stdout, /^Built 5 pages in [\d.]+ m?s\nPublished to public /);
    for (const [folder, title] of Object.entries({
      "": "Home",
      "a/": "A",
      "a/b/": "B",
      "c/": "C",
      "c/Loud/": "Loud",
    })) {
      assert.match(site.output(`${folder}index.html`), new RegExp(`<title>${title}\\b`));
    }
    assert.deepEqual([...fs.readFileSync(site.path("public/a/data.bin"))], [0, 255, 13, 10]);
    assert.equal(site.output(".well-known/security.txt"), "text");
  });

  test("exits with 2 on wrong usage and 1 where there is no site", async () => {
    for (const args of [
      [],
      ["biuld"],
      ["build", "--nope"],
      ["build", "--base-url", "example.org"],
      ["serve", "--port", "x"],
    ]) {
      assert.equal((await playdoc(args, { cwd: temporaryFolder() })).status, 2, args.join(" "));
    }
    const empty = new Site();
    assert.match(await empty.fail(), /has no `content` folder[^]*playdoc init/);
    assert.match(await empty.fail("nowhere"), /cannot open the site `nowhere`/);
    assert.deepEqual(snapshot(empty.dir), {});
  });

  test("finds the site from a folder within it", async () => {
    const site = new Site({ "content/a/b.md": "# B\n" });
    assert.equal((await playdoc(["build"], { cwd: site.path("content/a") })).status, 0);
    assert.match(site.output("a/b/index.html"), /<title>B/);
  });

  test("explains itself and completes in a shell", async () => {
    assert.match(
      (await playdoc(["--help"])).stdout,
      /build[^]*serve[^]*check[^]*init[^]*Exit status/,
    );
    for (const shell of ["bash", "zsh", "fish"])
      assert.match((await playdoc(["completions", shell])).stdout, /lenient/);
  });

  test("publishes nothing of editors and tools", async () => {
    const litter = [
      ".env",
      ".git/config",
      ".DS_Store",
      "jump.md~",
      ".jump.md.swp",
      "#jump.md#",
      "Thumbs.db",
    ];
    const site = new Site(PAGES);
    await site.build();
    const before = snapshot(site.out);
    for (const name of litter) site.write(`content/${name}`, "private");
    fs.symlinkSync("user@host.1234", site.path("content/.#jump.md"));
    await site.build();
    assert.deepEqual(snapshot(site.out), before);
  });

  test("leaves out drafts unless asked", async () => {
    const site = new Site({
      ...PAGES,
      "content/soon.md": "---\ndraft: true\n---\n# Secret plan\n",
    });
    await site.build("--drafts");
    assert.match(site.output("soon/index.html"), /Secret plan/);
    await site.build("--base-url", "https://example.org/");
    for (const name of site.outputs())
      assert.doesNotMatch(name + site.output(name), /Secret plan|soon\//i, name);
  });

  test("publishes a redirect at each former address", async () => {
    const site = new Site({
      ...PAGES,
      "content/a/new.md": "---\nredirects: [/old/, older.html, b/oldest.md]\n---\n# New\n",
    });
    await site.build();
    assert.match(site.output("old/index.html"), /url=\.\.\/a\/new\/"/);
    assert.match(site.output("older.html"), /url=a\/new\/"/);
    assert.match(site.output("b/oldest/index.html"), /url=\.\.\/\.\.\/a\/new\/"/);
    site.write("content/bad.md", "---\nredirects:\n  - ../up\n  - /jump/\n  - .git/hooks\n---\n");
    const errors = await site.fail();
    assert.match(errors, /`\.\.\/up` is not an address within the site\n.*bad\.md:3:5/);
    assert.match(errors, /`content\/jump\.md` and a redirect in `content\/bad\.md` would both/);
    assert.match(errors, /cannot be published as `\.git\/hooks/);
  });
});

describe("the output folder", () => {
  test("may not overlap the sources, by a link either", async () => {
    const outer = temporaryFolder();
    const site = new Site(
      { ...PAGES, "demos/notes.txt": "", "templates/notes.txt": "" },
      path.join(outer, "site"),
    );
    fs.symlinkSync("content", site.path("to-content"));
    fs.symlinkSync("..", site.path("to-parent"));
    const before = snapshot(outer);
    const outs = [
      ".",
      "..",
      "new/..",
      "content",
      "content/new/deep",
      "demos/out",
      "templates",
      ".playdoc",
      "to-content/new",
      "to-parent",
      "to-parent/site",
    ];
    for (const out of outs) assert.match(await site.fail("--out", out), /refusing to publish/, out);
    assert.deepEqual(snapshot(outer), before);
    fs.symlinkSync("content", site.out);
    assert.match(await site.fail(), /refusing to publish.*within the site's `content`/);
  });

  test("may not be where a link in the content leads", async () => {
    const site = new Site({ ...PAGES, "shared/note.txt": "mine" });
    fs.symlinkSync("../shared", site.path("content/shared"));
    assert.match(await site.fail("--out", "shared"), /refusing to publish/);
    assert.deepEqual(fs.readdirSync(site.path("shared")), ["note.txt"]);
  });

  test("keeps foreign files, and loses the output of a renamed page", async () => {
    const foreign = ["public/CNAME", "public/.git/HEAD", "public/jump/notes.txt"];
    const site = new Site({ ...PAGES, "content/deep/er/page.md": "# Deep\n" });
    for (const name of foreign) site.write(name, "mine");
    await site.build();
    site.remove("content/jump.md").remove("content/deep").write("content/leap.md", "# Jump\n");
    await site.build();
    for (const name of foreign) assert.equal(site.read(name), "mine");
    assert.deepEqual(
      ["jump/index.html", "deep", "leap/index.html"].map((name) => site.exists(`public/${name}`)),
      [false, false, true],
    );
  });

  const obstacles = {
    file: (site) => site.write("public/jump/index.html", "mine"),
    "file where a folder is needed": (site) => site.write("public/jump", "mine"),
    "folder where a file is needed": (site) =>
      site.write("public/jump/index.html/notes.txt", "mine"),
    "link to a folder": (site) => fs.symlinkSync("../content", site.path("public/jump")),
    "link to a file": (site) =>
      fs.symlinkSync("../content/jump.md", site.path("public/index.html")),
  };
  for (const [kind, place] of Object.entries(obstacles)) {
    test(`is untouched when it holds someone else's ${kind}`, async () => {
      const site = new Site({ ...PAGES, "public/CNAME": "mine" });
      place(site);
      const before = [snapshot(site.out), snapshot(site.path("content"))];
      assert.match(await site.fail(), /refusing to overwrite `(jump|index).*playdoc did not write/);
      assert.deepEqual([snapshot(site.out), snapshot(site.path("content"))], before);
    });
  }

  test("does not adopt a foreign file that happens to be equal", async () => {
    const site = new Site({ ...PAGES, "content/CNAME": "same", "public/CNAME": "same" });
    await site.build();
    await site.remove("content/CNAME").build();
    assert.equal(site.output("CNAME"), "same");
  });

  test("gets back a damaged page, and keeps an edited file that left the site", async () => {
    const site = new Site({ ...PAGES, "content/robots.txt": "built" });
    await site.build();
    const page = site.output("jump/index.html");
    site
      .write("public/jump/index.html", "")
      .write("public/robots.txt", "mine")
      .remove("content/robots.txt");
    assert.match((await site.build()).stderr, /`robots\.txt`.*stays in the output/);
    assert.deepEqual([site.output("jump/index.html"), site.output("robots.txt")], [page, "mine"]);
  });

  test("is not rewritten when nothing changed", async () => {
    const site = new Site(PAGES);
    await site.build();
    const times = () =>
      site.outputs().map((name) => fs.statSync(path.join(site.out, name)).ctimeMs);
    const before = times();
    assert.match(
      (await site.build()).stdout,
      /2 pages \(2 unchanged\)[^]*0 files written, 0 removed/,
    );
    assert.deepEqual(times(), before);
  });

  test("is unchanged by a failed build, and never made by check", async () => {
    const site = new Site(PAGES);
    assert.match((await site.run("check")).stdout, /^Checked 2 pages/);
    assert.equal(site.exists("public"), false);
    await site.build();
    const before = snapshot(site.out);
    await site
      .write("content/index.md", "# Changed\n\n[gone](jump.md)\n")
      .remove("content/jump.md")
      .fail();
    assert.deepEqual(snapshot(site.out), before);
  });

  test("is left alone when its record is damaged, newer, or points outside", async () => {
    const site = new Site(PAGES);
    await site.build();
    const record = JSON.parse(site.read(RECORD));
    const cases = [
      ["{", /record is damaged/],
      [JSON.stringify({ version: 2 }), /a newer playdoc/],
      [JSON.stringify({ ...record, files: { "../content/jump.md": "0" } }), /record is damaged/],
    ];
    for (const [text, message] of cases) {
      const before = snapshot(site.write(RECORD, text).out);
      assert.match(await site.fail(), message);
      assert.deepEqual(snapshot(site.out), before);
    }
  });
});

describe("the content folder", () => {
  const clashes = [
    ["jump.md", "jump/index.md", /both be published as `jump\/index\.html`/],
    ["a/README.md", "a/index.md", /both be published/],
    ["jump.md", "jump/index.html", /both be published/],
    ["jump", "jump.md", /both be published as `jump`/],
    ["Jump.md", "jump.md", /differ only in letter case/],
    ["Art/a.png", "art/b.png", /differ only in letter case/],
    ["caf\u00e9.md", "cafe\u0301.md", /both be published/],
  ];
  for (const [first, second, message] of clashes) {
    test(`may not hold both ${first} and ${second}`, async (t) => {
      const site = new Site({ [`content/${first}`]: "# One\n" });
      if (site.exists(`content/${second}`)) return t.skip("this file system cannot hold both");
      site.write(`content/${second}`, "# Two\n");
      const errors = await site.fail();
      assert.match(errors, message);
      for (const name of [first, second]) assert.ok(errors.includes(`\`content/${name}\``), errors);
    });
  }

  test("may not hold a loop of links", async () => {
    for (const target of [".", "..", "loop"]) {
      const site = new Site(PAGES);
      fs.symlinkSync(target, site.path("content/loop"));
      assert.match(await site.fail(), /symbolic link `content\/loop`.*loop/, target);
    }
  });

  test("reaches outside the site only where the settings allow", async () => {
    const outer = new Site({ "shared/note.txt": "from outside", "shared/art/a.svg": "<svg/>" });
    const site = new Site(
      { "content/index.md": "```\n{{#include ../../shared/note.txt}}\n```\n" },
      outer.path("site"),
    );
    fs.symlinkSync("../../shared/art", site.path("content/art"));
    const errors = await site.fail("--lenient");
    assert.match(errors, /`content\/art` leads outside the site's folder/);
    assert.match(
      errors,
      /`\.\.\/shared\/note\.txt` leads outside the site's folder\n.*index\.md:2:/,
    );
    await site.write("playdoc.toml", 'allow = ["../shared"]\n').build();
    assert.match(site.output("index.html"), /from outside/);
    assert.equal(site.output("art/a.svg"), "<svg/>");
  });
});

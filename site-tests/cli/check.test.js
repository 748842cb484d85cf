// Links, fragments and images: how they are rewritten, and how broken ones are reported.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site, serveStatic } from "../support/index.js";

const TARGETS = {
  "content/index.md": "# Home\n",
  "content/jump.md": "# Jump\n\n## 중력 법칙\n\n<a name='old-name'></a>\n",
  "content/physics/README.md": "# Physics\n\n## Units\n",
  "content/physics/forces.md": "# Forces\n",
  "content/physics/first steps.md": "# First steps\n",
  "content/physics/cafe\u0301.md": "# Café\n",
  "content/physics/счёт 1.png": "picture",
  "content/physics/100%.txt": "all",
  "content/plain.html": "<h1 id='raw'>Raw</h1>",
};

test("every way to write a link leads to the right file under a sub-path", async () => {
  const links = {
    "README.md#units": "physics/#units",
    "./": "physics/",
    "../jump.md": "jump/",
    "../jump": "jump/",
    "../jump.html": "jump/",
    "/jump/": "jump/",
    "/jump.md?x=1#old-name": "jump/?x=1#old-name",
    "/content/jump.md": "jump/",
    "../jump.md#중력-법칙": "jump/#중력-법칙",
    [`../jump.md#${encodeURI("중력-법칙")}`]: "jump/#중력-법칙",
    "/": "",
    "../forces/": "physics/forces/",
    "first steps.md": "physics/first steps/",
    "first%20steps.md": "physics/first steps/",
    "caf\u00e9.md": "physics/caf\u00e9/",
    "счёт 1.png": "physics/счёт 1.png",
    "100%.txt": "physics/100%.txt",
    "../plain.html#raw": "plain.html#raw",
    "#top": "physics/from/#top",
  };
  const body = Object.keys(links)
    .map((link) => `[x](<${link}>)`)
    .join("\n");
  const site = new Site({
    ...TARGETS,
    "content/physics/from.md": `${body}\n<a href="../jump.md">x</a>\n`,
    "templates/page.html": "{{ page.content }}",
  });
  assert.equal((await site.build()).stderr, "");
  const host = await serveStatic(site.out);
  const urls = [...site.output("physics/from/index.html").matchAll(/href="(.*?)"/g)].map(
    ([, href]) => new URL(href, `${host.url}physics/from/`).href,
  );
  assert.deepEqual(
    urls.map((url) => decodeURIComponent(url).replace(host.url, "")),
    [...Object.values(links), "jump/"],
  );
  for (const url of urls) assert.equal((await fetch(url)).status, 200, url);
});

const BROKEN = `# Broken

[a](jmup.md)
[b](physics/README.md#unit)
![c](<physics/счёт 2.png>)
[d](forces.md)
[e](Jump.md)
[f](../../secret.txt)
[g](soon.md)
[h](#brokn)
<img src="missing.png">
[fine](https://example.invalid/) [fine](mailto:someone@example.invalid)

{{#include /part.md}}
`;
const brokenSite = () =>
  new Site({
    ...TARGETS,
    "content/broken.md": BROKEN,
    "part.md": "Text\n[i](nowhere-at-all/)\n",
    "content/soon.md": "---\ndraft: true\n---\n",
  });

test("one run reports every problem with its place, an excerpt and the nearest name", async () => {
  const { status, stdout, stderr } = await brokenSite().run("check");
  assert.deepEqual([status, stdout], [1, ""]);
  const expected = [
    /nothing at `jmup\.md`\n.*content\/broken\.md:3:\d+\n[^]*3 \| \[a\]\(jmup\.md\)\n.*\^[^]*did you mean `jump\.md`/,
    /has no `#unit`\n.*:4:[^]*did you mean `units`/,
    /broken image[^]*:5:[^]*did you mean `physics\/счёт%201\.png`/,
    /:6:[^]*did you mean `physics\/forces\.md`/,
    /:7:[^]*did you mean `jump\.md`/,
    /leads outside the published site\n.*:8:/,
    /`soon\.md` is a draft\n.*:9:[^]*--drafts/,
    /this page has no `#brokn`\n.*:10:[^]*did you mean `broken`/,
    /broken image: there is nothing at `missing\.png`\n.*:11:/,
    /nothing at `nowhere-at-all\/`\n.* part\.md:2:/,
  ];
  const reports = stderr.split(/^(?=error)/m);
  assert.equal(reports.length, expected.length, stderr);
  expected.forEach((pattern, index) => assert.match(reports[index], pattern));
  assert.match(stderr, /Found 10 errors\n$/);
});

test("--lenient makes broken links and includes warnings, but nothing else", async () => {
  const site = brokenSite().write("content/more.md", "{{#include gone.rs}}\n");
  for (const command of ["check", "build", "build"]) {
    const { status, stderr } = await site.run(command, "--lenient");
    assert.equal(status, 0, stderr);
    assert.match(stderr, /Found 11 warnings/);
  }
  assert.match(await site.fail(), /Found 11 errors/);
  assert.match(
    await site.write("content/more.md", "{{#demo gone}}\n").fail("--lenient"),
    /Found 1 error and 10 warnings/,
  );
});

test("problems of every stage come in one run, with none that only follow from another", async () => {
  const errors = await new Site({
    "playdoc.toml": "search = 3\n",
    "content/legacy.md": Buffer.from("# Caf\xe9\n", "latin1"),
    "content/index.md":
      "[fine](legacy.md#café) [bad](gone.md)\n\n{{#demo nothing}}\n\n{{#include gone.rs}}\n",
  }).fail();
  for (const part of [
    "playdoc.toml:1:10",
    "content/legacy.md:1:6",
    "`gone.md`",
    "`nothing`",
    "gone.rs`",
    "Found 5 errors",
  ]) {
    assert.ok(errors.includes(part), `${part} is not in:\n${errors}`);
  }
});

test("a fragment may name an id that the template adds", async () => {
  const site = new Site({
    "content/index.md": "[x](#comments)\n",
    "templates/page.html": '{{ page.content }}<div id="comments"></div>',
  });
  await site.build();
  assert.match(
    await site.edit("templates/page.html", "comments", "remarks").fail(),
    /no `#comments`/,
  );
});

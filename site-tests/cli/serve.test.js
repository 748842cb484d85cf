// The preview, as a client of HTTP and an editor of files meet it.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { test } from "node:test";
import { Site, start, stays, until } from "../support/index.js";

const FILES = {
  "content/index.md": "# Home\n\n```\n{{#include /code/notes.txt}}\n```\n",
  "content/jump.md": "# Jump\n\nFirst words\n",
  "content/счёт 1.png": "0123456789",
  "code/notes.txt": "first note",
  "secret.txt": "private",
};

async function preview(t, files = FILES, args = ["--port", "0"]) {
  const site = new Site(files);
  // A file written just as the preview starts may rightly cause a second build.
  for (const name of Object.keys(files)) fs.utimesSync(site.path(name), 1e9, 1e9);
  const server = start(t, ["serve", site.dir, ...args]);
  const port = Number((await server.waitFor(/http:\/\/127\.0\.0\.1:(\d+)\//))[1]);
  /** Unlike `fetch`, this sends the path and the headers as they are given. */
  async function get(path, headers) {
    const [response] = await once(http.get({ host: "127.0.0.1", port, path, headers }), "response");
    const body = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, headers: response.headers, body };
  }
  const shows = (path, text) =>
    until(async () => (await get(path)).body.includes(text), { what: `${text} at ${path}` });
  const builds = () => server.stdout.match(/^Built/gm).length;
  return { site, server, port, get, shows, builds };
}

test("serves the built site and nothing else", async (t) => {
  const { site, get } = await preview(t, {
    ...FILES,
    "playdoc.toml": 'base_url = "https://example.org/course/"',
  });
  assert.match((await get("/jump/?x=1")).body, /First words/);
  assert.equal((await get("/jump?x=1")).headers.location, "/jump/?x=1");
  const picture = await get(encodeURI("/счёт 1.png"));
  assert.deepEqual([picture.status, picture.headers["content-type"]], [200, "image/png"]);
  const part = await get(encodeURI("/счёт 1.png"), { range: "bytes=2-4" });
  assert.deepEqual([part.status, part.body], [206, "234"]);
  for (const path of [
    "/missing",
    "/../secret.txt",
    "/%2e%2e/secret.txt",
    "/jump/../index.html",
    "/secret.txt",
    "/jump.md",
    "/.playdoc/",
    "/%ff%00",
    "//jump",
  ]) {
    assert.equal((await get(path)).status, 404, path);
  }
  const [, stylesheet] = (await get("/missing")).body.match(/href="(\/course\/[^"]+\.css)"/);
  assert.equal((await get(stylesheet)).status, 200);
  assert.equal(site.exists("public"), false);
});

test("serves every file that a build publishes", async (t) => {
  const { site, get } = await preview(t);
  await site.build();
  for (const name of site.outputs().filter((name) => !name.startsWith(".playdoc"))) {
    const { body } = await get(encodeURI(`/${name}`));
    assert.equal(
      body.replace(/<script src="\/\.playdoc.*?<\/script>/, ""),
      site.output(name),
      name,
    );
  }
});

test("refuses a foreign Host or Origin", async (t) => {
  const { get, port } = await preview(t);
  for (const host of [`localhost:${port}`, "LOCALHOST", `192.0.2.7:${port}`, `[::1]:${port}`]) {
    assert.equal((await get("/", { host, origin: `http://${host}` })).status, 200, host);
  }
  for (const path of ["/", "/.playdoc/events"]) {
    for (const host of [
      `example.invalid:${port}`,
      "localhost.example.invalid",
      "127.0.0.1.example.invalid",
    ]) {
      assert.equal((await get(path, { host })).status, 403, host);
      assert.equal((await get(path, { origin: `http://${host}` })).status, 403, host);
    }
    assert.equal((await get(path, { origin: "null" })).status, 403);
  }
});

test("takes the next free port, and stops on Ctrl-C", async (t) => {
  const first = await preview(t);
  const second = await preview(t, FILES, ["--port", String(first.port)]);
  assert.ok(second.port > first.port && second.port < first.port + 100);
  assert.equal((await second.server.stop()).signal, "SIGINT");
});

test("rebuilds once for a save, and never for what is not a source", async (t) => {
  const { site, server, shows, builds } = await preview(t);
  for (const name of [
    "target/debug/out",
    "public/index.html",
    "code/other.txt",
    "content/.jump.md.swp",
  ])
    site.write(name, "x");
  await stays(builds, 1);

  site.write("code/notes.txt", "second note");
  await shows("/", "second note");
  await until(() => builds() === 2);
  assert.match(server.stdout, /2 pages \(1 unchanged\)/);

  site.write("content/.jump.md.new", "# Jump\n\nSecond words\n");
  fs.renameSync(site.path("content/jump.md"), site.path("content/jump.md~"));
  fs.renameSync(site.path("content/.jump.md.new"), site.path("content/jump.md"));
  site.remove("content/jump.md~");
  await shows("/jump/", "Second words");
  await until(() => builds() === 3);
  await stays(builds, 3);
});

test("follows folders, templates, settings and included files that appear later", async (t) => {
  const { site, server, get, shows } = await preview(t);
  for (const round of [1, 2]) {
    site.write("content/new/deep/page.md", `Made ${round}`);
    await shows("/new/deep/page/", `Made ${round}`);
    site.write("content/new/deep/page.md", `Edited ${round}`);
    await shows("/new/deep/page/", `Edited ${round}`);
    site.remove("content/new");
    await until(async () => (await get("/new/deep/page/")).status === 404);
  }
  site.write("content/jump.md", "```\n{{#include /later/on/notes.txt}}\n```\n");
  await server.waitFor(/no file `later\/on\/notes\.txt`/);
  assert.match((await get("/jump/")).body, /First words/);
  site.write("later/on/notes.txt", "Now here");
  await shows("/jump/", "Now here");
  site
    .write("playdoc.toml", 'title = "Renamed"\nextra_css = ["site.css"]')
    .write("site.css", "a { order: 1 }");
  await shows("/", "Renamed");
  const before = (await get("/")).body;
  site.write("site.css", "a { order: 2 }");
  await until(async () => (await get("/")).body !== before);
  site.write("templates/page.html", "Own template");
  await shows("/", "Own template");
});

test("answers with a whole page all through a rebuild", async (t) => {
  const { site, get } = await preview(t);
  for (let round = 0; round < 5; round++) {
    site.write("content/.new", `# Jump\n\nRound ${round} words\n`);
    fs.renameSync(site.path("content/.new"), site.path("content/jump.md"));
    for (let body = ""; !body.includes(`Round ${round}`);) {
      ({ body } = await get("/jump/"));
      assert.match(body, / words[^]*<\/html>\s*$/);
    }
  }
});

test("starts on a broken site, and recovers", async (t) => {
  const { site, get, shows } = await preview(t, { "content/index.md": "[x](gone.md)" });
  assert.equal((await get("/")).status, 500);
  site.write("content/gone.md", "Found");
  await shows("/gone/", "Found");
});

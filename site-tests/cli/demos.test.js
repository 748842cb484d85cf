// Compiling demos: when cargo runs, what comes out, and what an author is told when it fails.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { before, describe, test } from "node:test";
import { CARGO_ENV, Site, demoFile, labelDemo, listFiles } from "../support/index.js";
import { playdoc, start, temporaryFolder } from "../support/index.js";

const SYSROOT = execFileSync("rustc", ["--print=sysroot"], { encoding: "utf8" }).trim();
const LONG_AGO = new Date("2001-01-01");

/** A folder for PATH that holds the given shell scripts. */
function programs(scripts) {
  const folder = temporaryFolder();
  for (const [name, script] of Object.entries(scripts)) {
    fs.writeFileSync(path.join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return folder;
}

function siteWith(demos) {
  const embeds = Object.keys(demos).map((name) => `{{#demo ${name}}}\n`);
  const site = new Site({ "content/index.md": `# Home\n\n${embeds.join("\n")}` });
  for (const [name, source] of Object.entries(demos)) site.addDemo(name, source);
  return site;
}

function snapshot(site) {
  return listFiles(site.out).map((name) => [name, fs.readFileSync(path.join(site.out, name))]);
}

describe("a site with two demos", () => {
  const site = siteWith({ lander: labelDemo('"first"'), other: labelDemo('"other"') });
  site.edit("demos/lander/Cargo.toml", 'name = "lander"', 'name = "moon-lander"');
  site.edit("demos/lander/Cargo.toml", "[lib]", '[lib]\nname = "eagle"');
  const log = site.path("cargo.log");
  const spy = programs({ cargo: `echo "$1" >> '${log}'; exec '${SYSROOT}/bin/cargo' "$@"` });

  /** Builds, for the result and the subcommands of cargo that it ran. */
  async function build() {
    fs.writeFileSync(log, "");
    const env = { PATH: `${spy}:${process.env.PATH}` };
    const result = await playdoc(["build", site.dir], { env });
    return { ...result, calls: site.read("cargo.log").split("\n").filter(Boolean) };
  }

  test("compiles them in one call, with progress, whatever their crates are named", async () => {
    const { status, stderr, calls } = await build();
    assert.equal(status, 0, stderr);
    assert.equal(calls.filter((call) => call === "build").length, 1);
    assert.match(stderr, /Compiling moon-lander/);
    assert.match(site.output("index.html"), />first<.*>other</s);
  });

  test("publishes wasm without names or build-time code", () => {
    const module = new WebAssembly.Module(demoFile(site.out, "lander", ".wasm"));
    for (const section of ["name", "producers", "target_features"]) {
      assert.deepEqual(WebAssembly.Module.customSections(module, section), []);
    }
    const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
    assert.ok(exported.includes("memory"));
    assert.ok(!exported.some((name) => name.startsWith("playdoc_")));
  });

  test("runs no cargo when only a page has changed", async () => {
    site.edit("content/index.md", "Home", "Start");
    const { status, calls } = await build();
    assert.deepEqual([status, calls], [0, []]);
  });

  test("notices a source replaced by an older file, which cargo alone does not", async () => {
    site.edit("demos/lander/src/lib.rs", "first", "restored");
    fs.utimesSync(site.path("demos/lander/src/lib.rs"), LONG_AGO, LONG_AGO);
    assert.equal((await build()).status, 0);
    assert.match(site.output("index.html"), />restored</);
  });

  test("builds the same from damaged working files", async () => {
    const good = snapshot(site);
    for (const name of listFiles(site.path(".playdoc/demos"))) {
      fs.truncateSync(site.path(`.playdoc/demos/${name}`), 50);
    }
    assert.equal((await build()).status, 0);
    assert.deepEqual(snapshot(site), good);
  });

  test("a preview draws the same posters, and leaves no trace in the next build", async (t) => {
    const good = snapshot(site);
    const server = start(t, ["serve", site.dir, "--port", "0"]);
    const [url] = await server.waitFor(/http:\S+\//);
    const posters = (html) => html.match(/<svg class="pd-poster.*?<\/svg>/gs);
    const served = posters(await (await fetch(url)).text());
    assert.equal(served.length, 2);
    assert.deepEqual(served, posters(site.output("index.html")));
    await server.stop();
    assert.deepEqual((await build()).calls, []);
    assert.deepEqual(snapshot(site), good);
  });

  test("a preview plays what the last build has compiled, and compiles nothing", async (t) => {
    fs.writeFileSync(log, "");
    const env = { PATH: `${spy}:${process.env.PATH}` };
    const server = start(t, ["serve", site.dir, "--port", "0"], { env });
    await server.waitFor(/Built 1 page.* and 2 demos/);
    assert.doesNotMatch(site.read("cargo.log"), /build/);
  });

  test("shows rustc's own message, once, and keeps the last good output", async () => {
    const good = snapshot(site);
    site.edit("demos/lander/src/lib.rs", '"restored"', "42");
    const { status, stderr } = await build();
    assert.equal(status, 1);
    assert.match(stderr, /`demos\/lander` does not compile/);
    assert.match(
      stderr,
      /error\[E0308\]: mismatched types\n +--> demos\/lander\/src\/lib.rs:17:27/,
    );
    assert.doesNotMatch(stderr, /index\.md/);
    assert.deepEqual(snapshot(site), good);
  });
});

test("builds in two folders are identical, and hold no local path", async () => {
  // Indexing can panic, so the wasm holds the name of this source file.
  const source = labelDemo('["a", "b"][self.0 as usize]');
  const sites = [siteWith({ twin: source }), siteWith({ twin: source })];
  for (const site of sites) {
    // Each is touched after the other has been built, so that it is really compiled where it is.
    const { stderr } = await site.write("demos/twin/src/lib.rs", source).build();
    assert.match(stderr, /Compiling twin/);
  }
  assert.deepEqual(snapshot(sites[0]), snapshot(sites[1]));
  assert.ok(demoFile(sites[0].out, "twin", ".wasm").includes("demos/twin/src/lib.rs"));
  const cargoHome = process.env.CARGO_HOME ?? path.join(os.homedir(), ".cargo");
  for (const [name, bytes] of snapshot(sites[0])) {
    for (const local of [sites[0].dir, cargoHome, SYSROOT, CARGO_ENV.CARGO_TARGET_DIR]) {
      assert.ok(!bytes.includes(local), `${name} holds ${local}`);
    }
  }
});

describe("demos that cannot be run are all reported in one build", () => {
  let messages;
  before(async () => {
    const site = siteWith({
      panics: labelDemo('Some("").filter(|_| self.0 > 0.0).expect("no label yet")'),
      endless: labelDemo('{ while std::hint::black_box(true) {} "" }'),
      heavy: labelDemo('""').replace(
        "self.0 += step.dt;",
        "for _ in 0..500_000 { self.0 = std::hint::black_box(self.0 + step.dt); }",
      ),
      crowded: labelDemo(
        '{ for x in 0..400_000 { scene.circle(f64::from(x) / 7.0, 9.5, 2.5); } "" }',
      ),
      browsing: labelDemo(`{
        #[link(wasm_import_module = "./clock.js")]
        unsafe extern "C" { safe fn now() -> f64; }
        if now() > 0.0 { "late" } else { "early" }
      }`),
      greedy: labelDemo('{ std::hint::black_box(vec![0_u8; 1 << 30]); "" }'),
      unexported: "pub fn helper() {}",
      plain: "pub fn helper() {}",
      mistyped: "",
      lost: "",
    });
    site.edit("content/index.md", "#demo heavy", "#demo heavy at=600");
    site.edit("demos/plain/Cargo.toml", '"cdylib"', '"rlib"');
    site.edit("demos/mistyped/Cargo.toml", '"0.1.0"', "0.1.0");
    site.edit("demos/lost/Cargo.toml", "../../arena", "../arena");
    site.edit("Cargo.toml", "resolver", 'exclude = ["demos/mistyped", "demos/lost"]\nresolver');
    messages = await site.fail();
  });

  const expected = {
    "a panic": /panicked: .*no label yet/s,
    "an endless loop": /`endless` did not finish within the limit .* endless loop/,
    "a late moment":
      /`heavy` takes too much computing[^]*`at=` a moment before [1-9][\d.]* seconds/,
    "a huge scene": /`crowded` .* too large for a poster \(shapes: 400001\)[^]*draw less/,
    "a call of the browser": /`browsing` stopped .* it called the browser \(`now`\)/,
    "too much memory": /needs more than the limit of 256 MiB/,
    "no export": /export!\(World\)/,
    "no cdylib": /needs `crate-type = \["cdylib"\]`/,
    "a manifest that is not TOML": /demos\/mistyped\/Cargo.toml:3:\d+/,
    "a wrong path": /there is no crate in `demos\/arena`\n +--> demos\/lost\/Cargo.toml:10:27/,
  };
  for (const [fault, message] of Object.entries(expected)) {
    test(fault, () => assert.match(messages, message));
  }
});

test("a copied demo that keeps its crate's name is refused", async () => {
  const site = siteWith({ one: "", two: "" }).edit("demos/two/Cargo.toml", '"two"', '"one"');
  assert.match(await site.fail(), /`one` and `two` have the same name.*two\/Cargo.toml:2:1/s);
});

describe("the toolchain", () => {
  const cargo = `exec '${SYSROOT}/bin/cargo' "$@"`;
  const site = siteWith({ solo: labelDemo('"solo"') });

  /** A rustc whose wasm target seems to be missing until `folder` exists. */
  const rustcLacking = (folder) => `case "$*" in
    *target-libdir*) echo '${SYSROOT}'; echo '${folder}' ;;
    *) exec '${SYSROOT}/bin/rustc' "$@" ;;
  esac`;

  test("is not needed by a site with no Rust demo", async () => {
    const plain = new Site({ "content/index.md": "# Home", "demos/notes/todo.txt": "later" });
    const { status, stderr } = await playdoc(["build", plain.dir], { env: { PATH: programs({}) } });
    assert.equal(status, 0, stderr);
  });

  test("is named when it is missing", async () => {
    const { status, stderr } = await playdoc(["build", site.dir], { env: { PATH: programs({}) } });
    assert.equal(status, 1);
    assert.match(stderr, /`cargo` is not on PATH.*install Rust/s);
  });

  test("without rustup, the error says what to install", async () => {
    const PATH = programs({ cargo, rustc: rustcLacking(site.path("absent")) });
    const { status, stderr } = await playdoc(["build", site.dir], { env: { PATH } });
    assert.equal(status, 1);
    assert.match(
      stderr,
      /`wasm32-unknown-unknown` target is not installed.*libstd-rust-dev-wasm32/s,
    );
  });

  test("names the command if rustup cannot add the wasm target", async () => {
    const rustup = `[ "$1" = --version ] || { echo 'no network' >&2; exit 1; }`;
    const PATH = programs({ cargo, rustup, rustc: rustcLacking(site.path("absent")) });
    const { status, stderr } = await playdoc(["build", site.dir], { env: { PATH } });
    assert.equal(status, 1);
    assert.match(stderr, /hint: .*run `rustup target add wasm32-unknown-unknown`/);
    assert.match(stderr, /no network/);
  });

  test("gets the wasm target through rustup, with a message", async () => {
    const added = site.path("added");
    const rustup = `[ "$*" != 'target add wasm32-unknown-unknown' ] || mkdir '${added}'`;
    const PATH = `${programs({ cargo, rustup, rustc: rustcLacking(added) })}:${process.env.PATH}`;
    const { status, stderr } = await playdoc(["build", site.dir], { env: { PATH } });
    assert.equal(status, 0, stderr);
    assert.match(stderr, /Installing the wasm target/);
    assert.ok(site.exists("added"));
  });
});

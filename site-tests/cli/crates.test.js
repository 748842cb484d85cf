// Demos that are crates which know nothing of playdoc. The real web-sys and macroquad ones are the
// browser tests' fixtures; the other crates have no dependencies, and compile at once.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, describe, test } from "node:test";
import { Site, unzip } from "../support/index.js";

const embeds = (...names) => names.map((name) => `{{#demo ${name}}}\n`).join("\n");
const manifest = (name, rest = "", version = "0.1.0") =>
  `[package]\nname = "${name}"\nversion = "${version}"\nedition = "2024"\n${rest}\n`;

/** The files that a demo plays from, with the hash in a folder's name left out. */
function played(site, name) {
  const prefix = `demos/${name}/play/`;
  const files = site.outputs().filter((file) => file.startsWith(prefix));
  const short = (file) => file.slice(prefix.length).replace(/^built\.\w+/, "built");
  return Object.fromEntries(
    files.map((file) => [short(file), fs.readFileSync(path.join(site.out, file))]),
  );
}

describe("a web-sys crate and a macroquad crate", () => {
  const PAGES = {
    packed: `<script type="module" src="js/app.js"></script>`,
    classic: `<script src="out/canvas.js"></script><script>wasm_bindgen()</script>`,
    trunk: `<link data-trunk rel="rust"><p>Hello`,
    hosted: `<canvas id="glcanvas"></canvas>
<script src="https://example.org/mq_js_bundle.js"></script>
<script>load("target/wasm32-unknown-unknown/release/quad.wasm")</script>`,
  };
  const site = new Site({ "content/index.md": embeds("canvas", "quad", ...Object.keys(PAGES)) });
  before(async () => {
    site.copy("site-tests/fixtures/framed", ".").remove("demos/sketch");
    for (const [name, page] of Object.entries(PAGES)) {
      site.write(`demos/${name}/index.html`, page);
      site.write(`demos/${name}/demo.toml`, `path = "../${name === "hosted" ? "quad" : "canvas"}"`);
    }
    site.write("demos/packed/js/app.js", `import init from "../pkg/game.js"; init();`);
    assert.doesNotMatch((await site.build()).stderr, /warning/);
  });

  test("get pages with no inline script or style", () => {
    const expected = {
      canvas: ["built/demo.js", "built/demo_bg.wasm", "built/page.css", "built/start.js"],
      quad: [
        "assets/name.txt",
        "built/demo.wasm",
        "built/gl.js",
        "built/page.css",
        "built/playdoc-panics.js",
        "built/start.js",
      ],
    };
    for (const [name, names] of Object.entries(expected)) {
      const files = played(site, name);
      assert.deepEqual(Object.keys(files), [...names, "index.html"]);
      assert.doesNotMatch(String(files["index.html"]), /<style|style=|<script(?![^>]*src=)/);
    }
  });

  test("find the glue where their own pages load it, in the form that they load", () => {
    assert.match(String(played(site, "packed")["pkg/game.js"]), /game_bg.wasm[^]*as default/);
    assert.ok(WebAssembly.validate(played(site, "packed")["pkg/game_bg.wasm"]));
    assert.match(String(played(site, "classic")["out/canvas.js"]), /^let wasm_bindgen/);
    assert.match(String(played(site, "trunk")["index.html"]), /Hello<script .*start.js/);
  });

  test("get the locked loader in place of a hosted one", () => {
    const files = played(site, "hosted");
    assert.doesNotMatch(String(files["index.html"]), /example.org/);
    assert.match(
      String(files["index.html"]),
      /<script src="built.\w+\/gl.js"><\/script><script src="built.\w+\/playdoc-panics.js"><\/script>\n<script>/,
    );
    assert.match(String(files["built/gl.js"]), /function miniquad_add_plugin/);
    assert.ok(WebAssembly.validate(files["target/wasm32-unknown-unknown/release/quad.wasm"]));
  });

  test("have bundles that lock only what each one needs", async () => {
    const bundle = await unzip(site.path("public/demos/quad/quad.zip"));
    assert.match(bundle.read("Cargo.lock"), /"miniquad"/);
    assert.doesNotMatch(bundle.read("Cargo.lock"), /"web-sys"/);
    assert.equal(
      bundle.read("demos/quad/assets/name.txt"),
      site.read("demos/quad/assets/name.txt"),
    );
  });
});

/** A site in a repository, beside a workspace whose game has examples and a stand-in miniquad. */
function repository(settings) {
  const say = (words) => `fn main() { miniquad::say("${words}") }\n`;
  const files = {
    "book/playdoc.toml": 'allow = [".."]',
    "book/content/index.md": embeds(...Object.keys(settings)),
    "code/Cargo.toml": `[workspace]
members = ["game", "miniquad", "sound"]
resolver = "3"
dependencies.miniquad.path = "miniquad"
`,
    "code/res/level.txt": "level",
    "code/game/Cargo.toml": manifest(
      "game",
      `[dependencies]\nminiquad.workspace = true\n[dev-dependencies]\nsound.path = "../sound"`,
    ),
    "code/game/index.html": "<title>Only for the binary</title>",
    "code/game/assets/ship.png": "ship",
    "code/game/src/main.rs": say("the binary"),
    "code/game/examples/first.rs": say("first example"),
    "code/game/examples/second/main.rs": say("second example"),
    "code/miniquad/Cargo.toml": manifest("miniquad"),
    "code/miniquad/js/gl.js": "// The locked loader",
    "code/miniquad/src/lib.rs": `pub fn say(words: &str) { std::hint::black_box(words); }
#[unsafe(no_mangle)]
pub extern "C" fn crate_version() -> u32 { 2 }
`,
    "code/sound/Cargo.toml": manifest("sound"),
    "code/sound/js/audio.js": "miniquad_add_plugin({});",
    "code/sound/src/lib.rs": "",
  };
  for (const [name, text] of Object.entries(settings)) files[`book/demos/${name}/demo.toml`] = text;
  return new Site({}, new Site(files).path("book"));
}

describe("a crate elsewhere", () => {
  const site = repository({
    whole: 'path = "../../../code/game"',
    first: `path = '..\\..\\..\\code\\game\\Cargo.toml'\nexample = "first"\nassets = []`,
    second: `title = "Second"
path = "../../../code"
package = "game"
example = "second"
assets = ["res", "../../../code/game/assets/ship.png"]
`,
  });
  const says = (site, name, words) => played(site, name)["built/demo.wasm"].includes(words);
  before(async () => assert.doesNotMatch((await site.build()).stderr, /warning/));

  test("is chosen by path, package and example", () => {
    assert.ok(says(site, "whole", "the binary"));
    assert.ok(says(site, "first", "first example"));
    assert.ok(says(site, "second", "second example"));
    assert.ok(!site.exists("Cargo.toml") && !site.exists("arena"));
  });

  test("gets its assets, and the plugins of only the packages that it is built with", () => {
    const others = (name) => Object.keys(played(site, name)).filter((f) => !/^built/.test(f));
    assert.deepEqual(others("whole"), ["assets/ship.png", "index.html"]);
    assert.deepEqual(others("first"), ["index.html"]);
    assert.deepEqual(others("second"), ["assets/ship.png", "index.html", "res/level.txt"]);
    assert.match(site.output("demos/first/play/index.html"), /gl.js[^]*audio.js[^]*start.js/);
    assert.doesNotMatch(site.output("demos/whole/play/index.html"), /audio.js/);
  });

  test("shows only the code of its own program", () => {
    assert.match(site.output("demos/first/index.html"), /first example/);
    assert.doesNotMatch(site.output("demos/first/index.html"), /second example|the binary/);
  });

  test("has a bundle that builds by itself", async () => {
    const bundle = await unzip(site.path("public/demos/second/second.zip"));
    assert.match(bundle.read("index.html"), /Its source is in crates\/game\/,/);
    assert.match(bundle.read("README.md"), /`crates\/game\/` \| the demo's crate/);
    assert.doesNotMatch((await bundle.build()).stderr, /warning/);
    assert.ok(says(bundle, "second", "second example"));
    assert.deepEqual(Object.keys(played(bundle, "second")), Object.keys(played(site, "second")));
    assert.match(bundle.output("index.html"), /Second/);
  });

  test("is compiled again only when it changes, even to a file with an old date", async () => {
    await site.build();
    assert.doesNotMatch((await site.build()).stderr, /Compiling/);
    site.edit("../code/game/examples/first.rs", "first example", "edited example");
    fs.utimesSync(site.path("../code/game/examples/first.rs"), 1, 1);
    site.write("../code/res/level.txt", "edited");
    await site.build();
    assert.ok(says(site, "first", "edited example"));
    assert.equal(site.output("demos/second/play/res/level.txt"), "edited");
  });
});

describe("a demo.toml that leads to no program is reported at its place", () => {
  const game = 'path = "../../../code/game"\n';
  const faults = {
    nowhere: ['path = "../game"', /no crate in `demos\/game`\n.*nowhere\/demo.toml:1:8/],
    workspace: ['path = "../../../code"', /is a workspace, not a crate.*one of: game, miniquad/s],
    package: [`${game}package = "gane"`, /no package `gane`.*\n.*:2:11[^]*did you mean `game`/],
    example: [`${game}example = "frist"`, /no example `frist`\n.*:2:11[^]*did you mean `first`/],
    bin: [`${game}bin = "editor"`, /no bin `editor`.*`example` to one of: first, second/s],
    both: [`${game}bin = "game"\nexample = "first"`, /not both\n.*both\/demo.toml:3:11/],
    library: ['path = "../../../code/sound"', /what to run of `sound`.*needs a src\/main.rs/s],
    asset: [`${game}assets = "sprites"`, /no asset `sprites`\n.*asset\/demo.toml:2:10/],
    everything: [`${game}assets = ".."`, /would hold the whole demo\n.*everything\/demo.toml:2/],
    outside: [`${game}assets = "../../../.."`, /leads outside the site.*\n.*outside\/demo.toml:2/],
    mistyped: [`${game}assets = 3`, /a path, or a list of paths\n.*mistyped\/demo.toml:2:10/],
  };
  const settings = Object.entries(faults).map(([name, [text]]) => [name, text]);
  let messages;
  before(async () => (messages = await repository(Object.fromEntries(settings)).fail()));
  for (const [name, [, message]] of Object.entries(faults)) {
    test(name, () => assert.match(messages, message));
  }

  test("a crate that is not in an allowed folder", async () => {
    const site = repository({ far: game }).remove("playdoc.toml");
    assert.match(await site.fail(), /leads outside the site.*\n.*far\/demo.toml:1:8[^]*allow = /);
  });
});

test("miniquad and wasm-bindgen in one module are refused", async () => {
  const site = repository({ mixed: 'path = "../../../code/game"' });
  const section = `#[unsafe(link_section = "__wasm_bindgen_unstable")]\nstatic _A: [u8; 1] = [0];`;
  site.edit("../code/game/src/main.rs", /^/, section);
  assert.match(await site.fail(), /uses both miniquad and wasm-bindgen.*cargo tree/s);
});

describe("a crate in demos/ with no dependencies", () => {
  const alone = (files) =>
    new Site({
      "content/index.md": embeds("bare"),
      "demos/bare/src/main.rs": "fn main() {}",
      ...files,
    });

  test("has its wasm put where its page fetches it", async () => {
    const site = alone({
      "demos/bare/Cargo.toml": manifest("bare"),
      "demos/bare/index.html": `<script>fetch("./out/game.wasm")</script>`,
    });
    await site.build();
    assert.deepEqual(Object.keys(played(site, "bare")), ["index.html", "out/game.wasm"]);
    assert.ok(WebAssembly.validate(played(site, "bare")["out/game.wasm"]));
  });

  test("is taken for a tool if it has no page", async () => {
    const messages = await alone({ "demos/bare/Cargo.toml": manifest("bare") }).fail();
    assert.match(messages, /needs `crate-type/);
    assert.doesNotMatch(messages, /Compiling/);
  });

  test("is refused if its example is no wasm module", async () => {
    const example = '[[example]]\nname = "lib"\npath = "src/main.rs"\ncrate-type = ["rlib"]';
    const site = alone({
      "demos/bare/Cargo.toml": manifest("bare", example),
      "demos/bare/demo.toml": 'example = "lib"',
    });
    assert.match(await site.fail(), /made no wasm module for `bare`\n.*demo.toml:1:11/);
  });

  test("with a workspace of its own, must be excluded from the site's", async () => {
    const site = alone({
      "Cargo.toml": '[workspace]\nmembers = ["demos/*"]\nresolver = "3"',
      "demos/bare/Cargo.toml": manifest("bare", "[workspace]"),
      "demos/other/Cargo.toml": manifest("other", '[lib]\ncrate-type = ["cdylib"]'),
      "demos/other/src/lib.rs": "",
    });
    assert.match(await site.fail(), /list each crate that stands alone under `exclude`/);
  });
});

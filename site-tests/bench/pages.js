// Building and previewing many pages, beside Hugo and mdBook.

import fs from "node:fs";
import { BINARY, listFiles, run, sleep } from "../support/index.js";
import { pagePath, writeCorpus } from "./corpus.js";
import { writeRichCorpus } from "./rich-corpus.js";
import { median, printTable, repeat, timed, withServer } from "./measure.js";

const SEARCH_OFF = "search = false\n";

const TOOLS = {
  playdoc: { program: BINARY, build: ["build"], output: "public" },
  release: { program: process.env.PLAYDOC_RELEASE_BIN, build: ["build"], output: "public" },
  hugo: { program: "hugo", build: ["--quiet"], output: "public" },
  mdbook: { program: "mdbook", build: ["build"], output: "book" },
};

/** One build's figures. A cold one has no output and no cache. */
async function build(sites, tool, { isCold = true } = {}) {
  const { program, build, output } = TOOLS[tool];
  const site = sites[tool];
  for (const name of isCold ? [output, ".playdoc"] : []) if (site.exists(name)) site.remove(name);
  // Or this build would share the machine with the writing of the last one's files.
  await run("sync", []);
  const { cpu, wall, memory } = await timed(program, build, { cwd: site.dir });
  const sizes = listFiles(site.path(output)).map(
    (name) => fs.statSync(site.path(`${output}/${name}`)).size,
  );
  return { cpu, wall, memory, size: sizes.reduce((sum, bytes) => sum + bytes) / 2 ** 20 };
}

/** Of rounds that each give figures by build, the median of each figure. */
function medians(rounds) {
  const each = (object, make) =>
    Object.fromEntries(Object.keys(object).map((key) => [key, make(key)]));
  return each(rounds[0], (name) =>
    each(rounds[0][name], (figure) => median(rounds.map((round) => round[name][figure]))),
  );
}

function printBuilds(title, builds) {
  const hugo = builds.Hugo;
  const row = ([name, { cpu, wall, memory, size }]) => {
    return [name, cpu, wall, memory, size, cpu / hugo.cpu, wall / hugo.wall, memory / hugo.memory];
  };
  const head = [
    "Build",
    "CPU s",
    "Wall s",
    "Peak MiB",
    "Output MiB",
    "CPU ÷ Hugo",
    "Wall ÷ Hugo",
    "Peak ÷ Hugo",
  ];
  printTable(title, [head, ...Object.entries(builds).map(row)]);
}

/** playdoc's cold builds, without and with search, and then with nothing changed. */
async function ownBuilds(sites) {
  sites.playdoc.write("playdoc.toml", SEARCH_OFF);
  const plain = await build(sites, "playdoc");
  sites.playdoc.remove("playdoc.toml");
  return {
    "playdoc, no search": plain,
    "playdoc with search": await build(sites, "playdoc"),
    "playdoc again, unchanged": await build(sites, "playdoc", { isCold: false }),
  };
}

// What is compared takes turns, so that a change in the machine's speed touches all of it alike.

export async function builds() {
  const sites = writeCorpus(1000);
  sites.release = writeCorpus(1000).playdoc;
  const rounds = await repeat(5, async () => ({
    Hugo: await build(sites, "hugo"),
    mdBook: await build(sites, "mdbook"),
    "The first release, with search": await build(sites, "release"),
    ...(await ownBuilds(sites)),
  }));
  printBuilds("1,000 pages, median of 5", medians(rounds));
}

export async function scale() {
  const [few, many] = [writeCorpus(1000), writeCorpus(10_000)];
  const rounds = await repeat(3, async () => [await ownBuilds(few), await ownBuilds(many)]);
  const [small, large] = [0, 1].map((side) => medians(rounds.map((round) => round[side])));
  printBuilds("10,000 pages, median of 3, and one run of Hugo", {
    Hugo: await build(many, "hugo"),
    ...large,
  });
  const growth = (name) => [
    name,
    ...["cpu", "wall", "size"].map((key) => large[name][key] / small[name][key]),
  ];
  printTable("10,000 pages over 1,000", [
    ["Build", "CPU", "Wall", "Output"],
    ...Object.keys(large).map(growth),
  ]);
}

/** The corpus with formulas, includes, tabs, diagrams and demos, which only playdoc can build. */
export async function rich() {
  const sites = [1000, 10_000].map((count) => ({ playdoc: writeRichCorpus(count) }));
  const rounds = await repeat(3, async () => ({
    few: await build(sites[0], "playdoc"),
    many: await build(sites[1], "playdoc"),
  }));
  const { few, many } = medians(rounds);
  const figures = ["cpu", "wall", "memory", "size"];
  printTable("Pages that use every feature, cold, median of 3", [
    ["Pages", "CPU s", "Wall s", "Peak MiB", "Output MiB"],
    ["1,000", ...figures.map((key) => few[key])],
    ["10,000", ...figures.map((key) => many[key])],
    ["10,000 over 1,000", ...figures.map((key) => many[key] / few[key])],
  ]);
}

export async function preview() {
  const sites = writeCorpus(1000);
  const file = `content/${pagePath(500)}`;
  const latency = (tool, args) => {
    const site = sites[tool];
    const text = site.read(file);
    return withServer(TOOLS[tool].program, args, { cwd: site.dir }, async (address) => {
      const page = async () => (await fetch(address + pagePath(500).replace(".md", "/"))).text();
      await page();
      const times = await repeat(11, async (round) => {
        // Uneven, so that edits do not fall in step with a watcher's own timer.
        await sleep(1000 + 37 * round);
        const started = performance.now();
        site.write(file, `${text}\nEdit${round}.\n`);
        // Hugo may cut a response short while it rewrites the page.
        while (!(await page().catch(() => "")).includes(`Edit${round}.`)) await sleep(3);
        return performance.now() - started;
      });
      return median(times);
    });
  };
  const hugo = await latency("hugo", ["server", "--bind", "127.0.0.1"]);
  const own = await latency("playdoc", ["serve", "--port", "0"]);
  printTable("Saved edit to served page, 1,000 pages, median of 11", [
    ["Server", "ms", "÷ Hugo"],
    ["hugo server", hugo, 1],
    ["playdoc serve", own, own / hugo],
  ]);
}

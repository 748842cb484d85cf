// Building and previewing many pages, beside Hugo and mdBook.

import fs from "node:fs";
import { BINARY, listFiles, sleep } from "../support/index.js";
import { pagePath, writeCorpus } from "./corpus.js";
import { median, printTable, repeat, timed, withServer } from "./measure.js";

const SEARCH_OFF = "search = false\n";

const TOOLS = {
  playdoc: { program: BINARY, build: ["build"], output: "public" },
  hugo: { program: "hugo", build: ["--quiet"], output: "public" },
  mdbook: { program: "mdbook", build: ["build"], output: "book" },
};

/** The median of each figure over some builds. A cold one has no output and no cache. */
async function build(sites, tool, { rounds, isCold = true }) {
  const { program, build, output } = TOOLS[tool];
  const site = sites[tool];
  const results = await repeat(rounds, () => {
    for (const name of isCold ? [output, ".playdoc"] : []) if (site.exists(name)) site.remove(name);
    return timed(program, build, { cwd: site.dir });
  });
  const sizes = listFiles(site.path(output)).map(
    (name) => fs.statSync(site.path(`${output}/${name}`)).size,
  );
  const figure = (name) => [name, median(results.map((result) => result[name]))];
  const size = sizes.reduce((sum, bytes) => sum + bytes) / 2 ** 20;
  return { ...Object.fromEntries(["cpu", "wall", "memory"].map(figure)), size };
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
async function ownBuilds(sites, rounds) {
  sites.playdoc.write("playdoc.toml", SEARCH_OFF);
  const plain = await build(sites, "playdoc", { rounds });
  sites.playdoc.remove("playdoc.toml");
  return {
    "playdoc, no search": plain,
    "playdoc with search": await build(sites, "playdoc", { rounds }),
    "playdoc again, unchanged": await build(sites, "playdoc", { rounds, isCold: false }),
  };
}

export async function builds() {
  const sites = writeCorpus(1000);
  const Hugo = await build(sites, "hugo", { rounds: 3 });
  const mdBook = await build(sites, "mdbook", { rounds: 3 });
  printBuilds("1,000 pages, median of 3", { Hugo, mdBook, ...(await ownBuilds(sites, 3)) });
}

export async function scale() {
  const small = await ownBuilds(writeCorpus(1000), 3);
  const sites = writeCorpus(10_000);
  const large = await ownBuilds(sites, 1);
  printBuilds("10,000 pages, one run", {
    Hugo: await build(sites, "hugo", { rounds: 1 }),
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

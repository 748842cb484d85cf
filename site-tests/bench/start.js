// How long a newcomer waits after `playdoc init` and `playdoc serve`: for a page, and for a demo that plays.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { BINARY, Site, run, until } from "../support/index.js";
import { median, printTable, repeat, withPage } from "./measure.js";

const ROUNDS = Number(process.env.PLAYDOC_BENCH_ROUNDS ?? 3);
const COMPILE = { timeout: 600_000 };

/** Linux gives a process's times in hundredths of a second. */
const TICKS = 100;

/** The CPU seconds of a running process and of the children that it has waited for. */
function cpuSeconds(pid) {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS;
}

/** A new site whose crates are downloaded, with nothing compiled. */
async function newSite(binary, flags) {
  const site = new Site();
  const steps = [[binary, ["init", ".", ...flags]]];
  if (flags.length === 0) steps.push(["cargo", ["fetch"]]);
  for (const [program, args] of steps) {
    const { status, stderr } = await run(program, args, { cwd: site.dir });
    assert.equal(status, 0, stderr);
  }
  return site;
}

/** Presses Start as soon as there is one, and waits until the ball has moved. */
async function play(page) {
  // The page reloads when its demo arrives.
  const ask = (probe) => page.evaluate(probe).catch(() => undefined);
  const isReady = () =>
    document.readyState === "complete" && document.querySelector("playdoc-arena") !== null;
  await until(() => ask(isReady), COMPILE);
  await page.click("playdoc-arena [data-action=toggle]");
  await page.waitForSelector("playdoc-arena[data-state=running]");
  const height = () => page.$eval("playdoc-arena", (arena) => arena.values.height);
  const first = await height();
  await until(async () => (await height()) !== first);
}

/** Gives the seconds until the first page and until play, and the CPU seconds of the preview by then. */
async function measure(page, binary, flags) {
  const site = await newSite(binary, flags);
  const env = { ...process.env, CARGO_TARGET_DIR: site.path("target") };
  const started = performance.now();
  const seconds = () => (performance.now() - started) / 1000;
  const server = spawn(binary, ["serve", "--port", "0"], { cwd: site.dir, env });
  let output = "";
  for (const stream of [server.stdout, server.stderr])
    stream.on("data", (text) => (output += text));
  try {
    const address = () => /http:\S+\//.exec(output)?.[0];
    await until(() => server.exitCode !== null || address(), COMPILE);
    assert.ok(address(), output);
    assert.match(await (await fetch(address())).text(), /Welcome to your site/);
    const firstPage = seconds();
    await page.goto(address());
    await play(page);
    return [firstPage, seconds(), cpuSeconds(server.pid)];
  } finally {
    await page.goto("about:blank");
    if (server.kill("SIGINT")) await once(server, "exit");
  }
}

export async function start() {
  const release = process.env.PLAYDOC_RELEASE_BIN;
  assert.ok(
    release,
    "set PLAYDOC_RELEASE_BIN to the first release's binary, as scripts/bench does",
  );
  const contenders = [
    ["The first release", release, []],
    ["playdoc", BINARY, []],
    ["playdoc, with --js", BINARY, ["--js"]],
  ];
  // By turns, so that a change in the machine's speed touches all alike.
  const rounds = await withPage((page) =>
    repeat(ROUNDS, () =>
      repeat(contenders.length, (index) => measure(page, ...contenders[index].slice(1))),
    ),
  );
  const medians = contenders.map((_, index) =>
    [0, 1, 2].map((column) => median(rounds.map((round) => round[index][column]))),
  );
  printTable(`A new site under \`serve\`, with nothing compiled, median of ${ROUNDS}`, [
    ["", "First page, s", "Demo plays, s", "CPU s", "Time to play over the release's"],
    ...medians.map((times, index) => [contenders[index][0], ...times, times[1] / medians[0][1]]),
  ]);
}

// Timing programs and servers, and printing what was found.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { launch, run, until } from "../support/index.js";
import { isStarting } from "../support/process.js";

/** The value below which this share of the numbers lie. */
export function percentile(numbers, share) {
  return numbers.toSorted((a, b) => a - b)[Math.ceil(share * numbers.length) - 1];
}

export const median = (numbers) => percentile(numbers, 0.5);

/** The results of `count` calls, one after another. */
export async function repeat(count, measure) {
  const results = [];
  for (let round = 0; round < count; round++) results.push(await measure(round));
  return results;
}

/** Runs a program under GNU time, for its CPU and wall seconds, its peak MiB and its messages. */
export async function timed(program, args, options) {
  const started = performance.now();
  const { status, stderr } = await run("time", ["-f", "%U %S %M", program, ...args], options);
  const wall = (performance.now() - started) / 1000;
  assert.equal(status, 0, stderr);
  const [user, system, kibibytes] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { cpu: user + system, wall, memory: kibibytes / 1024, stderr };
}

/** Calls `use` with the address that a preview server prints, and then stops the server. */
export async function withServer(program, args, options, use) {
  const server = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [server.stdout, server.stderr])
    stream.on("data", (text) => (output += text));
  try {
    const address = () => /http:\/\/(localhost|127\.0\.0\.1):\d+/.exec(output)?.[0];
    const isReady = () => address() && !isStarting(output);
    await until(() => server.exitCode !== null || isReady(), { timeout: 600_000 });
    assert.ok(address(), output);
    return await use(`${address().replace("localhost", "127.0.0.1")}/`);
  } finally {
    if (server.kill("SIGINT")) await once(server, "exit");
  }
}

/** Calls `use` with a tab of a new Chromium. */
export async function withPage(use) {
  const browser = await launch("chromium");
  try {
    return await use(await browser.newPage());
  } finally {
    await browser.close();
  }
}

/** Resolves to the time of day at which the arena is next painted, paused, on a new canvas. */
export function nextSwap(arena) {
  const old = arena.querySelector("canvas");
  return new Promise((resolve) => {
    new MutationObserver(() => {
      const isBack = arena.matches("[data-painted][data-state=paused]");
      if (isBack && !old.isConnected) resolve(Date.now());
    }).observe(arena, { attributes: true });
  });
}

/** Prints a Markdown table, with numbers to three significant digits. */
export function printTable(title, [head, ...rows]) {
  const cell = (value) => (typeof value === "number" ? Number(value.toPrecision(3)) : value);
  const line = (cells) => `| ${cells.map(cell).join(" | ")} |`;
  console.log(
    [`\n## ${title}\n`, line(head), line(head.map(() => "---")), ...rows.map(line)].join("\n"),
  );
}

// Runs the real binary, and other programs, as a user's shell would.

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { until } from "./wait.js";

export const ROOT = path.resolve(fileURLToPath(import.meta.url), "../../..");
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const BINARY = process.env.PLAYDOC_BIN ?? path.join(TARGET, "debug/playdoc");

/** All sites under test share one target folder, so that dependencies compile once. */
export const CARGO_ENV = { CARGO_TARGET_DIR: TARGET };

/**
 * Has the builds of this test file compile demos quickly, and not as small as they can be. It is for
 * files that check nothing about the wasm that readers get, and that do not call `ownSite`.
 */
export function compileQuickly() {
  process.env.PATH =
    path.join(ROOT, "site-tests/support/quick") + path.delimiter + process.env.PATH;
}

/** This timeout allows for a cold compile on a slow, busy machine. */
const OUTPUT_TIMEOUT_MS = 600_000;

/** A preview prints one of these once its demos have compiled, or have failed to. */
const FINISHED = /^(Built |error)/m;

/** Whether a preview that has printed this is still at its first compile. */
export const isStarting = (output) =>
  /while the demos compile/.test(output) && !FINISHED.test(output);

/** Starts a program. `stdout` and `stderr` of the result grow as it writes. */
function watch(program, args, { cwd, env } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, NO_COLOR: "1", ...CARGO_ENV, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const running = { child, stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => (running[stream] += text));
  }
  running.exited = once(child, "close").then(([status, signal]) => {
    return { status, signal, stdout: running.stdout, stderr: running.stderr };
  });
  return running;
}

/** Runs a program to its end, for `{ status, signal, stdout, stderr }`. */
export function run(program, args, options) {
  return watch(program, args, options).exited;
}

/** Runs playdoc to its end. Options are `cwd` and `env`. */
export function playdoc(args, options) {
  return run(BINARY, args, options);
}

/**
 * Starts playdoc and leaves it running until the test `t` ends. The result has `child`, `stdout`,
 * `stderr`, the promise `exited`, `stop(signal)`, and `waitFor(pattern)`, which gives the match.
 * A preview serves before its demos have compiled, so that also waits for them, unless it is `early`.
 */
export function start(t, args, options) {
  const running = watch(BINARY, args, options);
  const output = () => running.stdout + running.stderr;
  let ended = false;
  running.exited.then(() => (ended = true));
  running.stop = (signal = "SIGINT") => {
    running.child.kill(signal);
    return running.exited;
  };
  running.waitFor = async (pattern, { early = false } = {}) => {
    const isThere = () => (early || !isStarting(output())) && output().match(pattern);
    await until(() => ended || isThere(), { timeout: OUTPUT_TIMEOUT_MS });
    const match = output().match(pattern);
    if (!match) throw new Error(`playdoc ended without printing ${pattern}:\n${output()}`);
    return match;
  };
  t.after(() => running.stop());
  return running;
}

// Waiting for things that take an unknown time, and for things that must not happen.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

const POLL_MS = 20;

/** Polls `probe` until it gives a truthy value, and returns that value. */
export async function until(probe, { timeout = 30_000, what = String(probe) } = {}) {
  const deadline = performance.now() + timeout;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (performance.now() > deadline) assert.fail(`waited ${timeout} ms for ${what}`);
    await sleep(POLL_MS);
  }
}

/** Asserts that `probe` keeps giving `expected`. The default outlasts a smooth scroll. */
export async function stays(probe, expected, { duration = 400 } = {}) {
  const deadline = performance.now() + duration;
  do {
    await sleep(POLL_MS);
    assert.deepEqual(await probe(), expected);
  } while (performance.now() < deadline);
}

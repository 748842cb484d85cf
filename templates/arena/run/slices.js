// Does long work a little at a time, so that the page goes on painting and answering the reader.

/** A slice runs over by one update, and may share its task with a paint. Together they fit in 50 ms. */
export const SLICE_MS = 10;

/**
 * Calls `work` until nothing is left or the signal aborts, and then calls `finish`. The result is a
 * promise only if one slice was not enough.
 * @template T
 * @param {(deadline: number) => number | undefined} work stops once `performance.now()` has passed
 *   the deadline, and gives how much is left, in any unit
 * @param {AbortSignal} signal
 * @param {ReportProgress} progress
 * @param {() => T} finish
 * @returns {T | Promise<T>}
 */
export function inSlices(work, signal, progress, finish) {
  const total = work(performance.now() + SLICE_MS) ?? 0;
  if (total === 0) return finish();
  return (async () => {
    for (let left = total; ; left = work(performance.now() + SLICE_MS) ?? 0) {
      progress(1 - left / total);
      await nextTask();
      if (signal.aborted) return finish();
      if (left > 0) continue;
      // Finishing and showing the result may each be slow too, so each has a task of its own.
      const result = finish();
      await nextTask();
      return result;
    }
  })();
}

/** Lets the browser have its turn. A timer would add a delay, and a long one in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

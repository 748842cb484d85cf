// The glue of a library demo, which gives the page the `Bindings` of templates/arena/engine/wasm.d.ts.
// The other side is arena/src/web/exchange.rs and exports.rs. glue.rs wraps this file, and calls `bind`.

/* exported bind */

/**
 * @typedef {(options: { module_or_path: WebAssembly.Module, imports: any }) => Promise<any>} Loader
 * @param {Loader} load instantiates the module and gives its exports. A demo that uses wasm-bindgen
 * brings that tool's own.
 */
function bind(
  load = async ({ module_or_path: module, imports }) => {
    const made = /** @type {any} */ (await WebAssembly.instantiate(module, imports));
    return (made.instance ?? made).exports;
  },
) {
  /** @type {any} */
  let wasm;
  /** @type {Engine} The engine whose method is running. */
  let caller;
  /** @type {ArrayLike<number>} The array among the arguments of that call. */
  let passed;
  /** @type {unknown} */
  let answer;

  /**
   * @param {(...numbers: unknown[]) => number} exported
   * @param {any[]} values
   */
  function call(exported, ...values) {
    answer = undefined;
    const result = exported(...values.map((it) => (it?.length >= 0 ? (passed = it).length : it)));
    return result ?? answer;
  }

  class Engine {
    /**
     * @param {Window} window
     * @param {() => void} onFrame
     * @param {unknown[]} start
     */
    constructor(window, onFrame, ...start) {
      this.window = window;
      this.onFrame = onFrame;
      this.address = call(wasm.make_engine, ...start);
    }

    /**
     * A call that traps leaves the world half changed, so the engine then refuses every other.
     * @param {() => number} exported
     * @param {unknown[]} values
     */
    enter(exported, values) {
      const { address } = this;
      if (!address) throw new Error("the demo has stopped");
      this.address = 0;
      caller = this;
      const result = call(exported, address, ...values);
      this.address = address;
      return result;
    }

    free() {
      this.enter(wasm.drop_engine, []);
      this.address = 0;
    }
  }

  /** @type {(at: number, length: number) => Uint8Array} */
  const bytes = (at, length) => new Uint8Array(wasm.memory.buffer, at >>> 0, length);
  /** @type {(at: number, length: number) => Float64Array} */
  const numbers = (at, length) => new Float64Array(wasm.memory.buffer, at >>> 0, length);

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const playdoc = {
    now: () => performance.now(),
    request_animation_frame: () => caller.window.requestAnimationFrame(caller.onFrame),
    cancel_animation_frame: (handle) => caller.window.cancelAnimationFrame(handle),
    set_timeout: () => caller.window.setTimeout(caller.onFrame),
    clear_timeout: (handle) => caller.window.clearTimeout(handle),
    take_bytes: (at) => bytes(at, passed.length).set(passed),
    take_numbers: (at) => numbers(at, passed.length).set(passed),
    give_count: (count) => (answer = count >>> 0),
    give_boolean: (isTrue) => (answer = isTrue !== 0),
    give_bytes: (at, length) => (answer = bytes(at, length).slice()),
    give_numbers: (at, length) => (answer = numbers(at, length).slice()),
    give_text: (at, length) => (answer = new TextDecoder().decode(bytes(at, length))),
  };

  /** @type {any} */
  const bindings = async (/** @type {{ module_or_path: WebAssembly.Module }} */ options) => {
    // Only a tunable module imports this, from budget.rs.
    const tuning = { check: (/** @type {number} */ pages) => bindings.check?.(pages) };
    wasm = await load({ ...options, imports: { playdoc, tuning } });
    for (const [name, exported] of Object.entries(wasm)) {
      if (!name.startsWith("engine_")) continue;
      Reflect.set(
        Engine.prototype,
        name.replace("engine_", ""),
        /** @type {(this: Engine, ...values: unknown[]) => unknown} */
        function (...values) {
          return this.enter(exported, values);
        },
      );
    }
    return wasm;
  };
  return Object.assign(bindings, {
    Engine,
    capabilities: () => call(wasm.tell_capabilities),
    panicMessage: () => call(wasm.tell_panic),
  });
}

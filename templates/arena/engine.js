// The engine for demos written against playdoc-arena. It loads when a reader first wants one.

import { LibraryEngine } from "./engine/library.js";

/** @type {EngineScript["prepare"]} */
export const prepare = async (config, loadScript) => {
  /** @type {[{ bindings(): Bindings, wasm: string }, ArrayBuffer | ""]} */
  const [glue, fetched] = await Promise.all([
    loadScript(config.glue),
    config.wasm && fetchBytes(config.wasm),
  ]);
  // Compiled from bytes, because many hosts send wasm with a media type that streaming refuses.
  const bytes = fetched || Uint8Array.from(atob(glue.wasm), (text) => text.charCodeAt(0));
  const module = await WebAssembly.compile(bytes);
  return async (arena) => {
    // Each embed gets an instance of its own, so a panic in one leaves the others whole.
    const bindings = glue.bindings();
    await bindings({ module_or_path: module });
    return new LibraryEngine(arena, bindings);
  };
};

/** @param {string} url */
async function fetchBytes(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${url}`);
  return response.arrayBuffer();
}

/** What the generator writes into an embed's `data-config`. */
interface ArenaConfig {
  /** This changes with any of the demo's published files, so that the preview swaps the embed. */
  revision: string;
  seed: number;
  /** Whether Restart keeps the seed. */
  fixedSeed: boolean;
  /** Whether the first round too has a new seed, and not the poster's. */
  randomSeed: boolean;
  /** How far into a round with no input the poster lies. */
  posterSeconds: number;
  width: number;
  height: number;
  diagram: boolean;
  figure: boolean;
  /** The token of the share link whose state a figure starts from. */
  start?: string;
  autoplay: boolean;
  /** Whether runs are recorded, and so have a timeline, links and undo. */
  replay: boolean;
  // The next three say which inputs the demo has asked for.
  hover: boolean;
  touches: boolean;
  wheel: boolean;
  /** How far an arrow key moves a figure's pointer. */
  pointerStep: number;
  /** The `KeyboardEvent.code` of each declared key, in order. */
  keys: string[];
  exitKey: string;
  params: ArenaParam[];
  /** JSON has no NaN, so a value may be null. */
  values: { name: string; decimals: number; value: number | null }[];
  /** The script that exports `prepare` for this kind of demo. */
  engine: string;
  text: Record<string, string>;

  // A library demo has the rest of this group.
  glue: string;
  /** The wasm's address. It is empty where the glue holds the wasm. */
  wasm: string;
  assets: string;
  /** The names of the declared files within `assets`. */
  images: string[];
  sounds: string[];
  /** Undeclared images that the wasm names. The page waits for them, but can do without them. */
  otherImages?: string[];
  /** In a bundle, each of those files is here as a `data:` URL, by its name. */
  inlined?: Record<string, string>;
  /** A demo that can be heard has the addresses of the script that plays it and of the site's root. */
  sound?: { script: string; site: string };
  /** The parts of the engine that only some demos need, and this one does. */
  parts: string[];
  /** In a translated edition, each text of the demo with its translation. */
  words?: [string, string][];
  /** The script that reads gamepads, which loads once there is one. */
  gamepad: string;

  // A framed demo has the next two.
  frame: string;
  /** Whether the frame grows to hold the demo's whole page. */
  fitsContent: boolean;
}

/** Every kind of parameter is a number: a choice is its index, a switch 0 or 1. */
interface ArenaParam {
  name: string;
  kind: "number" | "choice" | "switch";
  min: number;
  max: number;
  step: number;
  decimals: number;
  choices: string[];
  live: boolean;
  value: number;
}

type GuestWindow = Window & typeof globalThis;

type ArenaState = "ready" | "loading" | "running" | "paused" | "finished" | "failed";

/**
 * What the reader is doing within a state. A running arena may be watching its recording, or running
 * by itself. A resting one may offer to play a shared link, or keep its picture clear while the reader
 * examines it. A figure is active while it has the reader's keys and touches.
 */
type ArenaMode = "watching" | "auto" | "offered" | "examining" | "active";

/** One place where a run is shown: the embed that has the run, or one that is linked to it. */
interface ArenaView {
  readonly element: HTMLElement;
  readonly playfield: HTMLElement;
  readonly config: ArenaConfig;
  readonly state: ArenaState;
  readonly params: ArenaParams;
  readonly status: { show(text: string): void; announce(text: string): void };
  /** The values that this view draws with in place of the run's, by the parameter's place. */
  readonly overrides: (number | null)[];
  part(selector: string): HTMLElement;
}

/** An embed, as its parts and its engine see it. controller.js implements and documents it. */
interface Arena extends ArenaView {
  readonly id: string;
  readonly isActive: boolean;
  readonly isWatching: boolean;
  readonly hasJustFinished: boolean;
  readonly engine: Engine | undefined;
  readonly isPlayed: boolean;
  readonly takesInput: boolean;
  readonly views: ArenaView[];
  audio?: AudioContext;
  speaker?: Speaker;
  /** An embed whose literals the reader has changed puts a stand-in of its own before the wasm. */
  intercept?(run: import("./engine/library.js").LibraryRun, make: () => WasmEngine): WasmEngine;
  front: ArenaView;
  seed: number;
  step: number;
  owns(node: EventTarget | null): boolean;
  bound(className: string): HTMLElement[];
  reveal(...elements: Element[]): void;
  markAddress(url?: string): void;
  play(isKeyboard: boolean): void;
  pressBoard(isKeyboard: boolean): void;
  restart(isKeyboard: boolean): void;
  watch(isKeyboard: boolean): void;
  takeOver(): void;
  activate(): void;
  showMoment(moment: Moment, isPoster?: boolean, history?: Run["history"]): void;
  openLink(token: string): void;
  pause(): void;
  pauseIfLeft(): void;
  exit(): void;
  rest(state: "ready" | "paused" | "finished" | "failed", mode?: ArenaMode): void;
  fail(message: string): void;
  notify(key: string, name?: string): void;
  paramChanged(index: number, value: number): void;
  withEngine(use: (engine: Engine) => unknown): Promise<void>;
}

/** An embed's parameters, as its engine sees them. params.js implements and documents it. */
interface ArenaParams {
  readonly declared: ArenaParam[];
  readonly values: number[];
  indexOf(name: string): number;
  set(name: string, wanted: number): void;
  nudge(name: string, steps: number): void;
  follow(values: number[]): boolean;
  changes(): [string, number][];
}

/** What every demo can do, whether or not it is recorded. */
interface Playable {
  resume(): void;
  pause(): void;
  /** Stops, and makes a fresh world. */
  reset(seed: number): void;
  /** Gets the declared keys, the arrow keys, Space and Enter, with their repeats. */
  key(code: string, down: boolean, event?: KeyboardEvent): void;
  /** Whether the demo declares no keys, and so gets them all. */
  takesAllKeys?: boolean;
  /** Shows the world in place of the poster. */
  paint(): void;
  dispose(): void;
}

/** What an arena drives. The optional methods are written once, in `RunDriver`, for any `Run`. */
interface Engine extends Playable {
  setParam?(index: number, value: number): void;
  /** Plays the recording from the moment on show, or from its start if nothing follows. */
  watch?(): void;
  toggleInspector?(): void;
  /** Gives the run so far for a hot swap, if it has begun and can be saved. */
  save?(): Promise<Uint8Array | undefined>;
  /** Shows the last moment of a run saved under `before`, however the demo has changed since. */
  restore?(recording: Uint8Array, before: ArenaConfig): Promise<void>;
  /**
   * Pauses, lets `work` change the run's code in its turn, and paints. Before Start the run stands at
   * the poster's moment. A later call aborts this one, and an error is left to the caller.
   */
  amend?(work: (run: Run, signal: AbortSignal) => void | Promise<void>): Promise<void>;
  /** Shows the moment in a share link, or says why not. */
  openLink?(token: string): Promise<void>;
}

/** What an engine's script exports. */
interface EngineScript {
  /** Fetches what the demo needs, and gives a function that makes an engine. */
  prepare(
    config: ArenaConfig,
    loadScript: (url: string) => Promise<any>,
  ): Promise<(arena: Arena) => Promise<Engine>>;
}

// What a reader gets on pause: stepping, scrubbing, slow motion, sharing and the inspector.

import { closest, setAttributes, setText } from "../dom.js";
import { Inspector } from "./inspector.js";
import { encodeLink } from "./link.js";

export class Timeline {
  /** @type {Moment} */
  #moment = { oldest: 0, step: 0, last: 0, time: 0, dt: 0 };

  /**
   * @param {import("./library.js").LibraryEngine} engine
   * @param {ReturnType<typeof import("../dom.js").listener>} on
   */
  constructor(engine, on) {
    const { arena } = engine;
    this.engine = engine;
    this.arena = arena;
    this.inspector = new Inspector(engine);
    this.scrub = /** @type {HTMLInputElement} */ (arena.part("[data-action=scrub]"));
    this.speed = /** @type {HTMLSelectElement} */ (arena.part("[data-action=speed]"));
    this.speed.selectedIndex = 0;

    on(this.scrub, "input", () => engine.seek(Number(this.scrub.value)));
    on(this.speed, "change", () => engine.call((wasm) => wasm.setSpeed(Number(this.speed.value))));
    on(arena.element, "click", (event) => {
      const action = closest(event, "[data-action]")?.dataset.action;
      if (action === "step") engine.seek(this.#moment.step + 1);
      else if (action === "step-back") engine.seek(Math.max(0, this.#moment.step - 1));
      else if (action === "share") this.#share();
      else if (action === "inspect") this.inspector.toggle(this.#moment);
    });
  }

  /** @param {Moment} moment */
  show(moment) {
    const { arena, scrub } = this;
    this.#moment = moment;
    this.inspector.show(moment);
    if (arena.isActive) return;
    const { oldest, step, last, time, dt } = moment;
    /** @type {Record<string, string | number>} */
    const figures = { step, time: time.toFixed(2), dt: Number((dt * 1000).toFixed(1)) };
    const text = arena.config.text.moment.replace(
      /{(\w+)}/g,
      (all, name) => `${figures[name] ?? all}`,
    );
    setText(arena.part(".pd-moment"), text);
    setAttributes(scrub, { min: oldest, max: last, "aria-valuetext": text });
    scrub.value = String(step);
    setAttributes(arena.part("[data-action=step-back]"), { "aria-disabled": step === oldest });
    setAttributes(arena.part("[data-action=step]"), {
      "aria-disabled": arena.state === "finished",
    });
  }

  async #share() {
    const { arena } = this;
    const recording = this.engine.call((wasm) => wasm.save());
    const token = recording?.length && (await encodeLink(recording));
    if (!token) return arena.notify("link_too_long");
    history.replaceState(history.state, "", `#run=${encodeURIComponent(arena.id)}.${token}`);
    arena.notify("link_in_address_bar");
    try {
      await navigator.clipboard.writeText(location.href);
      arena.notify("link_copied");
    } catch {
      // There is no clipboard, or no leave to use it. The address bar has the link.
    }
  }
}

// Redraws each plot for the moment on show. Until its demo has run, it stays as the build drew it.

import { setAttributes, setText } from "../dom.js";
import { fill } from "../fill.js";
import { extent, fixed, grid, path, share, ticks, timeAxis, valueAxis } from "./chart.js";
import { configOf, firstParams, widgets } from "./page.js";
import { Trace } from "./trace.js";

/** The trace of each embed that has a plot and has run. @type {Map<string, Trace>} */
const traces = new Map();

/** For each plot that has been redrawn, a copy of it as it was served. @type {WeakMap<Element, Node>} */
const served = new WeakMap();

/** The timer of each embed whose plots wait to be drawn. @type {Map<string, number>} */
const timers = new Map();

/**
 * @param {WidgetMoment} moment
 * @param {HTMLElement} arena
 */
export function showPlots(moment, arena) {
  clearTimeout(timers.get(moment.id));
  // A link's arrival is a long task already, so its whole history is read in another.
  if (arena.dataset.mode !== "offered") redraw(moment, arena);
  else timers.set(moment.id, window.setTimeout(redraw, 0, moment, arena));
}

/**
 * @param {WidgetMoment} moment
 * @param {HTMLElement} arena
 */
function redraw(moment, arena) {
  const { id, step, isPoster, params } = moment;
  const plots = widgets("pd-plot", id);
  if (plots.length === 0) return;
  if (isPoster || (step === 0 && arena.dataset.state === "ready")) {
    // The still plot is true of the first parameters and code alone. A palette changes only looks.
    const first = Object.entries(firstParams(arena));
    const isAsBuilt = first.every(([name, value]) => name === "palette" || params[name] === value);
    if (isAsBuilt && !arena.dataset.revision) return resetPlots(id);
  }
  const trace = traces.get(id) ?? new Trace();
  traces.set(id, trace);
  trace.follow(moment, arena);
  for (const plot of plots) draw(plot, trace, moment);
}

/** @param {string} id of an embed whose plots are to be as they were served */
export function resetPlots(id) {
  clearTimeout(timers.get(id));
  traces.delete(id);
  for (const plot of widgets("pd-plot", id)) {
    const copy = served.get(plot);
    if (copy) plot.replaceChildren(...copy.childNodes);
    served.delete(plot);
  }
}

/**
 * @param {HTMLElement} plot
 * @param {Trace} trace
 * @param {WidgetMoment} moment
 */
function draw(plot, trace, moment) {
  if (!served.has(plot)) served.set(plot, plot.cloneNode(true));
  const { window, values, text } = /** @type {PlotConfig} */ (configOf(plot));
  const part = (/** @type {string} */ name) =>
    /** @type {Element} */ (plot.querySelector(`.pd-plot-${name}`));

  const time = timeAxis(moment.time, window);
  const samples = trace.since(time.from);
  const series = values.map(({ name }) =>
    samples.map((sample) => /** @type {PlotPoint} */ ([sample.time, sample.values[name]])),
  );
  const height = valueAxis(series.flat(), Math.max(...values.map(({ decimals }) => decimals)));

  setAttributes(part("grid"), { d: grid(time, height) });
  series.forEach((points, index) => {
    const line = part(`lines .pd-line-${index + 1}`);
    setAttributes(line, { d: path(points, time, height) });
  });
  label(part("values"), ticks(height));
  label(part("times"), ticks(time), (at) => ({ x: `${fixed(share(time, at) * 100, 2)}%` }));

  const span = { from: fixed(time.from, 1), to: fixed(moment.time, 1) };
  const note = moment.isPoster ? text.unplayed : text.live;
  setText(part("note"), fill(moment.step === 0 ? text.empty : note, span));
  const sentences = values.map((value, index) => describe(value, series[index], text));
  setAttributes(part("chart"), { "aria-label": [fill(text.plot, span), ...sentences].join(" ") });
}

/**
 * Gives an axis one child for each tick. Every axis has at least one to copy.
 * @param {Element} axis
 * @param {{ at: number, text: string }[]} marks
 * @param {(at: number) => Record<string, string>} [place] gives a label's attributes
 */
function label(axis, marks, place) {
  const { children } = axis;
  while (children.length < marks.length) axis.append(children[0].cloneNode(true));
  while (children.length > marks.length) children[0].remove();
  marks.forEach(({ at, text }, index) => {
    setText(children[index], text);
    if (place) setAttributes(children[index], place(at));
  });
}

/**
 * One line of a plot as a sentence, for a reader who cannot see it.
 * @param {PlotConfig["values"][number]} value
 * @param {PlotPoint[]} points
 * @param {PlotConfig["text"]} text
 */
function describe({ label, decimals }, points, text) {
  const bounds = extent(points);
  if (!bounds) return fill(text.no_series, { label });
  const numbers = [...bounds, points[points.length - 1][1]];
  const [least, greatest, last] = numbers.map((number) => fixed(number, decimals));
  return fill(text.series, { label, least, greatest, last });
}

/** @import { Trace } from "./types.js" */
/** @import { TraceQuery } from "./stored-run.js" */
/** @import { Key } from "./plot-card.js" */
/** @import { Range } from "./zoom.js" */
import uPlot from "/vendor/uplot/uPlot.esm.js";
import { bandLayer } from "./band.js";
import { colour } from "./chart.js";
import { button, el, setText } from "./dom.js";
import { keepingPlace } from "./fields.js";
import * as format from "./format.js";
import { sum } from "./numbers.js";
import { createPlotCard } from "./plot-card.js";
import { fitRange } from "./zoom.js";
import { zoomButtons } from "./zoom-buttons.js";

const NARROWEST_SECONDS = 0.05;
const POINTS = 3000;
/** Up to this many frames, each is drawn as a step over the time that it took. */
const MOST_STEPS = 300;
const STEPS = uPlot.paths.stepped?.({ align: -1 });
const AXIS_PX = 28;
/** The channels that are drawn beside the frame time, with their colours. */
const LINES = new Map([
  ["displayedMs", "wait"],
  ["cpuBusyMs", "cpu"],
  ["gpuBusyMs", "gpu"],
  ["gameThreadMs", "cpu"],
  ["renderThreadMs", "wait"],
  ["engineGpuMs", "gpu"],
  ["workMs", "cpu"],
]);
const FRAME_RATE = "frameRateFps";
const DISPLAYED = "displayedMs";
export const PLOTTED_CHANNELS = [...LINES.keys()];

/** @type {uPlot.Axis} */
export const SECONDS_AXIS = { values: (_plot, ticks) => ticks.map((tick) => `${tick} s`) };

/** Long times in seconds, so that the axis keeps its width and the plots under it line up. @type {uPlot.Axis} */
const MS_AXIS = { values: (_plot, ticks) => ticks.map((ms) => (ms < 1000 ? `${ms} ms` : `${ms / 1000} s`)) };

/**
 * @typedef {object} Layer what is drawn over the lines
 * @property {Key[]} keys
 * @property {(plot: uPlot, trace: Trace, offsetPx: number) => void} draw the offset is the room that earlier layers take below
 * @property {number} [belowPx] the room that it needs between the plot and the time axis
 * @property {(seconds: number) => string} [describe] for the readout
 * @property {(x: number, y: number) => void} [onTap] in the canvas's pixels
 *
 * @typedef {object} PlottedRun
 * @property {string} caption
 * @property {Layer[]} layers
 * @property {(query: TraceQuery) => Promise<Trace | undefined>} load
 * @property {string} [title] in place of "Frame times"
 * @property {number} [highestMs] of a y axis that it shares with another run, until it is zoomed
 */

/** A monitoring log has no frames, so its frame rate takes their place. @param {Trace} trace */
function contentOf({ seconds, ms, channels, sensors }) {
  const rate = sensors.find(({ key }) => key === FRAME_RATE);
  if (rate && !ms.length) {
    const lines = [{ name: rate.label, colour: "steady", values: rate.values, key: FRAME_RATE }];
    return { title: "Frame rate", unit: rate.unit, yAxis: { values: undefined }, seconds: rate.seconds, lines };
  }
  const others = channels.map(({ key, label, values }) => ({
    name: label,
    colour: `${LINES.get(key)}`,
    // Some tools write 0 for a frame that was never displayed.
    values: key === DISPLAYED ? values.map((value) => value || null) : values,
    key,
  }));
  const name = others.some(({ key }) => key === DISPLAYED) ? "Presented" : "Frame time";
  const lines = [{ name, colour: "steady", values: ms, key: "" }, ...others];
  return { title: "Frame times", unit: "ms", yAxis: MS_AXIS, seconds, lines };
}

/**
 * One run's frame times. Zooming asks the server again, so every frame can be reached however long the run is.
 *
 * @param {string[]} [sensors] the keys of those that the trace is to bring along
 * @param {(trace: Trace, zoomed: Range | null) => void} [onDraw]
 */
export function createFramePlot(sensors = [], onDraw = () => {}) {
  /** @type {Range | null} */
  let range = null;
  /** @type {PlottedRun | undefined} */
  let run;
  let durationSeconds = 0;
  let wanted = 0;
  /** The names of the lines that the user has switched off. @type {Set<string>} */
  const hidden = new Set();

  /** @returns {Range} */
  const shownRange = () => range ?? [0, durationSeconds];
  const cursorGroup = `frames-${Math.random()}`;
  const frame = el("div", { class: "chart-card" });
  const problem = el("p", { class: "warning", role: "status" });
  const showAll = button("All", () => zoom(null));
  const card = createPlotCard(frame, "Frame times", ...zoomButtons(shownRange, zoom), showAll);

  /** @param {Range | null} asked */
  function zoom(asked) {
    range = asked && fitRange(asked, [0, durationSeconds || Infinity], NARROWEST_SECONDS);
    load();
  }

  /** One request at a time, or a held key would queue dozens on the server. */
  async function load() {
    if (++wanted > 1) return;
    frame.ariaBusy = "true";
    const channels = [...LINES.keys(), FRAME_RATE, "presentMode", ...sensors];
    const stretch = { from: range?.[0] ?? null, to: range?.[1] ?? null };
    try {
      const trace = await run?.load({ ...stretch, points: POINTS, channels, tracks: sensors.length > 0 });
      if (wanted === 1 && run && trace) draw(run, trace);
    } catch (error) {
      problem.replaceChildren(`The plot was not loaded. ${format.reason(error)} `, button("Try again", load));
    }
    const isOutdated = wanted > 1;
    wanted = 0;
    frame.ariaBusy = null;
    if (isOutdated) load();
  }

  /** @param {PlottedRun} drawn @param {Trace} trace */
  function draw(drawn, trace) {
    const layers = [...drawn.layers, ...trace.bands.map(bandLayer)];
    durationSeconds = trace.durationSeconds;
    const [from, to] = shownRange();
    const { title, unit, yAxis, seconds, lines } = contentOf(trace);
    /** @param {number} count of layers */
    const roomBelow = (count) => sum(layers.slice(0, count).map((layer) => layer.belowPx ?? 0));
    const belowPx = roomBelow(layers.length);
    /** @param {{name: string, colour: string}} line @returns {Key} */
    const switchable = ({ name, colour }) => ({
      name,
      colour,
      isOff: hidden.has(name),
      onSwitch() {
        if (!hidden.delete(name)) hidden.add(name);
        keepingPlace(frame, () => draw(drawn, trace));
      },
    });
    const highest = format.decimal(Math.max(0, ...lines[0].values.map(Number)));
    const isStepped = seconds.length <= MOST_STEPS;
    /** @param {number} i */
    const factsAt = (i) => [
      `At ${seconds[i].toFixed(2)} s`,
      ...lines.map(({ name, values }) => `${name} ${format.decimal(values[i])} ${unit}`),
      ...layers.flatMap((layer) => layer.describe?.(seconds[i]) || []),
    ];
    // Frames that cross an edge are cut there. The first is also drawn at its start, so that its step has a length.
    const frames = [...seconds.keys()];
    const places = seconds.map((end) => Math.min(end, to));
    if (isStepped && trace.ms.length) {
      frames.unshift(0);
      places.unshift(Math.max(from, seconds[0] - trace.ms[0] / 1000));
    }
    // Displayed times often swing widely, and would cover the others.
    const backToFront = [...lines].sort((a, b) => Number(b.key === DISPLAYED) - Number(a.key === DISPLAYED));
    setText(problem, "");
    card.draw(
      {
        title: drawn.title ?? title,
        caption: drawn.caption,
        keys: [...(lines.length > 1 ? lines.map(switchable) : lines), ...layers.flatMap((layer) => layer.keys)],
        summary: `${title} from ${from.toFixed(2)} to ${to.toFixed(2)} seconds, up to ${highest} ${unit}.`,
        unit,
        emptyMax: 20,
        fixedMax: range ? undefined : drawn.highestMs,
        // The frame time is wider, so that it still shows under a channel that equals it.
        series: backToFront.map((line) => ({
          stroke: colour(line.colour),
          width: line === lines[0] && lines.length > 1 ? 2.25 : 1,
          show: !hidden.has(line.name),
          ...(line.key === DISPLAYED && { spanGaps: true, alpha: isStepped ? 1 : 0.6 }),
          ...(isStepped && { paths: STEPS }),
          points: { show: places.length === 1 },
        })),
        xRange: () => [from, to],
        xAxis: { ...SECONDS_AXIS, size: AXIS_PX + belowPx, gap: 5 + belowPx },
        yAxis,
        cursorGroup,
        onZoom: zoom,
        onTap(x, y) {
          for (const layer of layers) layer.onTap?.(x, y);
        },
        hint: "Drag across the plot to zoom.",
        // A step reaches back to the frame before, so the frame under the pointer may not be the nearest.
        describePoint: (i, x) =>
          factsAt(frames[isStepped && x > places[i] && i + 1 < places.length ? i + 1 : i]).join(" · "),
        hooks: { draw: layers.map((layer, i) => (plot) => drawLayer(layer, plot, trace, roomBelow(i))) },
      },
      [places, ...backToFront.map((line) => frames.map((i) => line.values[i]))],
    );
    onDraw(trace, range);
  }

  return {
    element: el("div", { class: "trace" }, frame, problem),
    cursorGroup,
    zoom,
    /** Keeps the zoom, unless the plot was cleared. @param {PlottedRun} shown */
    show(shown) {
      run = shown;
      load();
    },
    clear() {
      [run, range, durationSeconds] = [undefined, null, 0];
      card.clear();
    },
  };
}

/** uPlot remembers the styles that it last set, so they must be put back. @param {Layer} layer @param {uPlot} plot @param {Trace} trace @param {number} offsetPx */
function drawLayer(layer, plot, trace, offsetPx) {
  plot.ctx.save();
  layer.draw(plot, trace, offsetPx);
  plot.ctx.restore();
}

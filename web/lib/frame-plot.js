/** @import { Trace } from "./types.js" */
/** @import { TraceQuery } from "./stored-run.js" */
/** @import { Key } from "./plot-card.js" */
/** @import { Range } from "./zoom.js" */
import uPlot from "/vendor/uplot/uPlot.esm.js";
import { colour } from "./chart.js";
import { button, el, setText } from "./dom.js";
import * as format from "./format.js";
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
  ["cpuBusyMs", "cpu"],
  ["gpuBusyMs", "gpu"],
  ["gameThreadMs", "cpu"],
  ["renderThreadMs", "wait"],
  ["engineGpuMs", "gpu"],
  ["workMs", "cpu"],
]);
const FRAME_RATE = "frameRateFps";

/** @type {uPlot.Axis} */
export const SECONDS_AXIS = { values: (_plot, ticks) => ticks.map((tick) => `${tick} s`) };

/** Long times in seconds, so that the axis keeps its width and the plots under it line up. @type {uPlot.Axis} */
const MS_AXIS = { values: (_plot, ticks) => ticks.map((ms) => (ms < 1000 ? `${ms} ms` : `${ms / 1000} s`)) };

/**
 * @typedef {object} Layer what is drawn over the lines
 * @property {Key[]} keys
 * @property {(plot: uPlot, trace: Trace) => void} draw
 * @property {number} [belowPx] the room that it needs between the plot and the time axis
 * @property {(seconds: number) => string} [describe] for the readout
 * @property {(x: number, y: number) => void} [onTap] in the canvas's pixels
 *
 * @typedef {{caption: string, layers: Layer[], load(query: TraceQuery): Promise<Trace | undefined>}} PlottedRun
 */

/** A monitoring log has no frames, so its frame rate takes their place. @param {Trace} trace */
function contentOf({ seconds, ms, channels, sensors }) {
  const rate = sensors.find(({ key }) => key === FRAME_RATE);
  if (rate && !ms.length) {
    const lines = [{ name: rate.label, colour: "steady", values: rate.values }];
    return { title: "Frame rate", unit: rate.unit, yAxis: { values: undefined }, seconds: rate.seconds, lines };
  }
  const others = channels.map(({ key, label, values }) => ({ name: label, colour: `${LINES.get(key)}`, values }));
  const lines = [{ name: "Frame time", colour: "steady", values: ms }, ...others];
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
    const channels = [...LINES.keys(), FRAME_RATE, ...sensors];
    try {
      const trace = await run?.load({ from: range?.[0] ?? null, to: range?.[1] ?? null, points: POINTS, channels });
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
  function draw({ caption, layers }, trace) {
    durationSeconds = trace.durationSeconds;
    const [from, to] = shownRange();
    const { title, unit, yAxis, seconds, lines } = contentOf(trace);
    const belowPx = Math.max(0, ...layers.map((layer) => layer.belowPx ?? 0));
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
    setText(problem, "");
    card.draw(
      {
        title,
        caption,
        keys: [...lines, ...layers.flatMap((layer) => layer.keys)],
        summary: `${title} from ${from.toFixed(2)} to ${to.toFixed(2)} seconds, up to ${highest} ${unit}.`,
        unit,
        emptyMax: 20,
        // The frame time is wider, so that it still shows under a channel that equals it.
        series: lines.map((line, i) => ({
          stroke: colour(line.colour),
          width: i === 0 && lines.length > 1 ? 2.25 : 1,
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
        hooks: { draw: layers.map((layer) => (plot) => drawLayer(layer, plot, trace)) },
      },
      [places, ...lines.map((line) => frames.map((i) => line.values[i]))],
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

/** uPlot remembers the styles that it last set, so they must be put back. @param {Layer} layer @param {uPlot} plot @param {Trace} trace */
function drawLayer(layer, plot, trace) {
  plot.ctx.save();
  layer.draw(plot, trace);
  plot.ctx.restore();
}

/** @import { Diagnosis, Trace } from "../lib/types.js" */
/** @import { Range } from "../lib/zoom.js" */
import uPlot from "/vendor/uplot/uPlot.esm.js";
import { colour, createChart } from "../lib/chart.js";
import { el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { SECONDS_AXIS } from "../lib/frame-plot.js";
import { swatch } from "../lib/plot-card.js";

/** @typedef {{label: string, unit: string, colour: string, seconds: number[], values: number[]}} Line */
/** @typedef {{title?: string, lines: Line[], low: number, high: number}} SmallPlot */

/** Each plot's sensors with their colours, and the round number at which its y axis starts and ends. */
const PLOTS = [
  { step: 100, sensors: { gpuLoadPercent: "gpu", cpuLoadPercent: "cpu" } },
  { step: 10, sensors: { gpuTemperatureC: "gpu", cpuTemperatureC: "cpu" } },
  { step: 200, sensors: { gpuClockMhz: "gpu" } },
  { step: 50, sensors: { gpuPowerW: "gpu", cpuPowerW: "cpu" } },
  { step: 1, sensors: { videoMemoryGib: "gpu" } },
  { step: 1, sensors: { gpuPowerLimited: "gpu", gpuTemperatureLimited: "tail" } },
];

export const SENSOR_KEYS = PLOTS.flatMap(({ sensors }) => Object.keys(sensors));

/** @param {number[]} values one, or the ends of a range @param {string} unit none for a flag */
function reading(values, unit) {
  if (!unit) return values.every(Boolean) ? "yes" : values.some(Boolean) ? "at times" : "no";
  const texts = new Set(values.map(unit === "GiB" ? format.decimal : format.count));
  return `${[...texts].join("–")}${unit === "%" ? "" : " "}${unit}`;
}

/** A reading stands for the time since the one before it. @param {Line} line @param {number} at */
const valueAt = ({ seconds, values }, at) => values.at(seconds.findIndex((each) => each >= at)) ?? 0;

/**
 * A small plot for each kind of sensor and of the system's tracks, on the frame plot's time axis.
 *
 * @param {(wanted: Range | null) => void} onZoom @param {string} cursorGroup
 */
export function createSensorPlots(onZoom, cursorGroup) {
  const element = el("div", { class: "sensors" });
  /** @type {{destroy(): void}[]} */
  let charts = [];

  /** @param {SmallPlot} plot @param {Range} xRange @param {boolean} isLast */
  function drawPlot({ title, lines, low, high }, xRange, isLast) {
    /** @type {Range} */
    const yRange = [low, high];
    const box = el("div", { class: "sensor" });
    /** @param {(line: Line) => number[]} valuesOf */
    const legend = (valuesOf) =>
      el(
        "span",
        { class: "legend" },
        title ? el("b", {}, `${title} `) : "",
        ...lines.map((line) =>
          el("span", {}, swatch(line.colour), line.label, el("b", {}, ` ${reading(valuesOf(line), line.unit)} `)),
        ),
      );
    const hint = legend(({ values }) => [Math.min(...values), Math.max(...values)]);
    const data = uPlot.join(lines.map(({ seconds, values }) => [seconds, values]));
    element.append(box);
    box.classList.toggle("with-axis", isLast);
    const chart = createChart(box, {
      unit: "",
      emptyMax: 1,
      series: lines.map((line) => ({
        stroke: colour(line.colour),
        width: 1.5,
        ...(title && { fill: () => `${colour(line.colour)()}20` }),
        dash: title || line === lines[0] ? [] : [4 * devicePixelRatio, 3 * devicePixelRatio],
        paths: uPlot.paths.stepped?.({ align: -1 }),
        points: { show: false },
      })),
      xRange: () => xRange,
      yRange,
      xAxis: isLast ? SECONDS_AXIS : { size: 8, values: () => [] },
      yAxis: { splits: yRange, values: lines[0].unit ? yRange.map(format.count) : ["no", "yes"] },
      cursorGroup,
      onZoom,
      hint,
      describePoint: (_i, x) => legend((sensor) => [valueAt(sensor, x)]),
    });
    chart.describe(`${hint.textContent}`);
    chart.plot.setData(data);
    return chart;
  }

  function clear() {
    for (const chart of charts.splice(0)) chart.destroy();
    element.replaceChildren();
  }

  /** The y axes span the whole run, so that they hold still while zooming. @param {Trace} trace @param {Range} xRange @param {Diagnosis["sensors"]} wholeRun */
  function draw(trace, xRange, wholeRun) {
    const tracks = trace.tracks.map(({ title, unit, top, lines }) => ({
      // Each reading has the unit's first word, and the title has the rest.
      title: unit.includes(" ") ? `${title}, ${unit}` : title,
      lines: lines.filter((line) => line.values.length).map((line) => ({ ...line, unit: unit.split(" ")[0] })),
      low: 0,
      high: top,
    }));
    const sensorPlots = PLOTS.map(({ step, sensors }) => {
      const lines = Object.entries(sensors).flatMap(([key, colour]) =>
        trace.sensors.filter((each) => each.key === key && each.values.length).map((each) => ({ ...each, colour })),
      );
      const extremes = wholeRun.flatMap(({ channel, min, max }) => (channel in sensors ? [min, max] : []));
      const values = [...extremes, ...lines.flatMap((line) => line.values)];
      const high = step * Math.max(1, Math.ceil(Math.max(...values) / step));
      return { lines, low: Math.min(high - step, step * Math.floor(Math.min(...values) / step)), high };
    });
    const plots = [...tracks, ...sensorPlots].filter(({ lines }) => lines.length);
    clear();
    charts = plots.map((plot, i) => drawPlot(plot, xRange, i === plots.length - 1));
  }
  return { element, draw, clear };
}

/** @import { FleetHistory, Trend } from "../lib/types.js" */
/** @import { Step } from "./types.js" */
/** @import uPlot from "/vendor/uplot/uPlot.esm.js" */
import { change, counted } from "../findings/wording.js";
import { clipToPlot, colour } from "../lib/chart.js";
import * as format from "../lib/format.js";

const LONGEST_TICK = 9;
/** Without a least span, the axis would blow a steady history's noise up to the chart's whole height. */
const LEAST_SPAN_SHARE = 0.2;
const LABEL_PX = 12;
const WIDE_PX = 500;

/**
 * Each run as a dot, the fitted line with a break at each step, and the steps' sizes.
 *
 * @param {import("../lib/plot-card.js").PlotCard} card
 * @param {{caption: string, names: string[], points: FleetHistory["points"]}} subject @param {Trend} trend
 */
export function drawTrend(card, { caption, names, points }, trend) {
  const indexes = new Map(points.map(({ name }, index) => [name, index]));
  const steps = new Map(trend.steps.map((step) => [indexes.get(step.at) ?? 0, step]));
  /** @param {number} i */
  function describePoint(i) {
    const [step, { gaps }] = [steps.get(i), points[i]];
    return [
      `${names[i]}: ${format.decimal(trend.values[i])} FPS over ${counted(trend.runs[i].length, "run")}`,
      step && `a step of ${change(step.changePercent)}`,
      gaps && format.gaps(gaps),
    ]
      .filter(Boolean)
      .join(" · ");
  }
  card.draw(
    {
      caption,
      keys: [
        { name: "A run", colour: "steady" },
        ...(trend.scatterPercent === null ? [] : [{ name: "Trend", colour: "ink" }]),
      ],
      summary: `${caption}. ${counted(steps.size, "step")}, listed below.`,
      unit: "FPS",
      emptyMax: 60,
      yRange: rangeOf(trend.runs.flat()),
      xRange: () => [-0.5, names.length - 0.5],
      series: [{ paths: () => null, points: { show: false }, stroke: colour("ink") }],
      xAxis: {
        space: 76,
        incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000],
        values: (_plot, ticks) => ticks.map((tick) => shortened(names[tick] ?? "")),
      },
      hint: "Higher is better. The axis does not start at zero. Drag to zoom.",
      describePoint,
      hooks: { draw: [(plot) => paint(plot, trend, steps)] },
    },
    [names.map((_name, i) => i), trend.values],
  );
}

/** @param {string} name */
const shortened = (name) =>
  [...name].length > LONGEST_TICK ? `${[...name].slice(0, LONGEST_TICK - 1).join("")}…` : name;

/** Leaves room for the steps' labels at the top. @param {number[]} values @returns {[number, number] | undefined} */
function rangeOf(values) {
  if (!values.length) return undefined;
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const span = Math.max(most - least, LEAST_SPAN_SHARE * most);
  const middle = (least + most) / 2;
  return [Math.max(0, middle - 0.6 * span), middle + 0.7 * span];
}

/** @param {uPlot} plot @param {Trend} trend @param {Map<number, Step>} steps */
function paint(plot, trend, steps) {
  const { ctx } = plot;
  ctx.save();
  clipToPlot(plot);
  paintRuns(plot, trend.runs);
  paintLine(plot, trend.fitted, steps);
  paintSteps(plot, steps);
  ctx.restore();
}

/** @param {uPlot} plot @param {number[][]} runs */
function paintRuns(plot, runs) {
  const { ctx } = plot;
  const spacing = plot.valToPos(1, "x") - plot.valToPos(0, "x");
  const radius = devicePixelRatio * Math.max(1.25, Math.min(3.5, spacing / 4));
  ctx.fillStyle = colour("steady")();
  ctx.globalAlpha = 0.65;
  for (const [i, values] of runs.entries()) {
    for (const value of values) {
      ctx.beginPath();
      ctx.arc(plot.valToPos(i, "x", true), plot.valToPos(value, "y", true), radius, 0, 2 * Math.PI);
      ctx.fill();
    }
  }
  ctx.globalAlpha = 1;
}

/** @param {uPlot} plot @param {Trend["fitted"]} fitted @param {Map<number, Step>} steps */
function paintLine(plot, fitted, steps) {
  const { ctx } = plot;
  ctx.strokeStyle = colour("ink")();
  ctx.lineWidth = 1.5 * devicePixelRatio;
  ctx.beginPath();
  for (const [i, value] of fitted.entries()) {
    if (value === null) continue;
    const y = plot.valToPos(value, "y", true);
    // The line reaches to a step's mark from both sides, so that a level of one point shows too.
    if (steps.has(i)) ctx.moveTo(plot.valToPos(i - 0.5, "x", true), y);
    ctx.lineTo(plot.valToPos(i, "x", true), y);
    if (steps.has(i + 1)) ctx.lineTo(plot.valToPos(i + 0.5, "x", true), y);
  }
  ctx.stroke();
}

/** A label that would run into the one before it is left out. @param {uPlot} plot @param {Map<number, Step>} steps */
function paintSteps(plot, steps) {
  const { ctx, bbox } = plot;
  const gap = 5 * devicePixelRatio;
  const right = bbox.left + bbox.width;
  ctx.font = `600 ${LABEL_PX * devicePixelRatio}px ${getComputedStyle(document.body).fontFamily}`;
  ctx.textAlign = "left";
  ctx.textBaseline = "top";
  ctx.lineWidth = devicePixelRatio;
  ctx.setLineDash([gap, gap]);
  const isWide = bbox.width > WIDE_PX * devicePixelRatio;
  let freeFrom = bbox.left;
  for (const [i, step] of steps) {
    const x = plot.valToPos(i - 0.5, "x", true);
    if (x < bbox.left || x > right) continue;
    ctx.strokeStyle = ctx.fillStyle = colour(step.verdict === "worse" ? "tail" : "steady")();
    ctx.beginPath();
    ctx.moveTo(x, bbox.top);
    ctx.lineTo(x, bbox.top + bbox.height);
    ctx.stroke();
    const label = change(step.changePercent) + (isWide ? ` at ${shortened(step.at)}` : "");
    const { width } = ctx.measureText(label);
    const left = x + gap + width > right ? x - gap - width : x + gap;
    if (left >= freeFrom) {
      ctx.fillText(label, left, bbox.top);
      freeFrom = left + width + gap;
    }
  }
}

/** @import { Findings, Study } from "../lib/types.js" */
/** @import { View } from "./editor.js" */
/** @import { PlotCard } from "../lib/plot-card.js" */
import uPlot from "/vendor/uplot/uPlot.esm.js";
import { createBarChart } from "../findings/bar-chart.js";
import { createRunsOverlay } from "../findings/runs-overlay.js";
import { colour } from "../lib/chart.js";
import * as format from "../lib/format.js";
import { drawPercentiles } from "../lib/percentile-plot.js";
import { createPlotCard, groupColour } from "../lib/plot-card.js";
import { studyPath } from "./api.js";

/** @param {Findings} findings */
const keysOf = ({ groups }) => groups.map(({ name }, i) => ({ name, colour: groupColour(i) }));

/**
 * @param {string} title @param {(card: PlotCard, study: Study) => void} draw
 * @returns {View}
 */
function plotView(title, draw) {
  /** @type {PlotCard | undefined} */
  let card;
  /** @type {Study | undefined} */
  let drawn;
  return (root) => (study) => {
    card ??= createPlotCard(root, title);
    if (study !== drawn) draw(card, study);
    drawn = study;
  };
}

/**
 * For a part that fetches what it shows, and outlives a change of the study's layout.
 *
 * @template Subject
 * @param {(root: HTMLElement) => (subject: Subject) => void} create @param {(study: Study) => Subject} subjectOf
 * @returns {View}
 */
function fetchingView(create, subjectOf) {
  /** @type {((subject: Subject) => void) | undefined} */
  let show;
  return (root, editor) => (study) => {
    show ??= create(root);
    if (!editor.isOneLog) show(subjectOf(study));
  };
}

export const barsView = fetchingView(createBarChart, ({ id, revision, findings }) => ({
  path: studyPath(id),
  revision,
  names: findings.groups.map(({ name }) => name),
  scene: null,
}));

export const runsOverlayView = fetchingView(createRunsOverlay, ({ id, revision, findings, document }) => ({
  path: studyPath(id),
  revision,
  document,
  caption: findings.title,
  groups: findings.groups.map((result, index) => ({ index, result })),
}));

export const percentilesView = plotView("Percentiles", (card, { findings, plots }) => {
  const curves = keysOf(findings).map((key, i) => ({ ...key, ...plots.groups[i].percentiles }));
  drawPercentiles(card, `${findings.title} · pooled trimmed frames`, curves);
});

/** Round numbers, about evenly spread on a logarithmic axis. @param {number} least @param {number} most */
function logTicks(least, most) {
  const digits = most > 100 * least ? 1 : most > 1.5 * least ? 2 : 3;
  const spread = [0.08, 0.29, 0.5, 0.71, 0.92].map((share) => least * (most / least) ** share);
  return [...new Set(spread.map((ms) => Number(ms.toPrecision(digits))))].filter((ms) => ms >= least && ms <= most);
}

export const histogramView = plotView("Histogram", (card, { findings, plots }) => {
  const edges = plots.groups.find((group) => group.histogram.edgesMs.length)?.histogram.edgesMs ?? [];
  const steps = plots.groups.map(({ histogram }) => edges.map((_edge, i) => 100 * (histogram.share[i] ?? 0)));
  const ticks = edges.length ? logTicks(edges[0], edges[edges.length - 1]) : [];
  card.draw(
    {
      caption: `${findings.title} · share of pooled trimmed frames`,
      keys: keysOf(findings),
      summary: "The share of each group's frames by frame time. Each group's pooled table has the figures.",
      unit: "%",
      emptyMax: 10,
      series: steps.map((_step, i) => ({
        stroke: colour(groupColour(i)),
        fill: () => `${colour(groupColour(i))()}30`,
        width: 1.5,
        paths: uPlot.paths.stepped?.({ align: 1 }),
        points: { show: false },
      })),
      xTicks: ticks.map(Math.log10),
      xAxis: { values: (_plot, shown) => shown.map((tick) => `${Number((10 ** tick).toPrecision(3))} ms`) },
      hint: "A narrow peak is even pacing. The time axis is logarithmic.",
      describePoint: (i) =>
        `From ${format.decimal(edges[i])} ms: ${steps.map((step) => `${format.decimal(step[i])}%`).join(" · ")}`,
    },
    [edges.map(Math.log10), ...steps],
  );
});

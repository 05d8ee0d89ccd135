import { colour, createChart, zoomButtons } from "./chart.js";
import { button, cardHead, el } from "./dom.js";
import * as format from "./format.js";

const NARROWEST_FRAMES = 8;

/**
 * Every frame's time. A mouse zooms by dragging; the buttons do it for touch and keyboard.
 *
 * @param {HTMLElement} root
 * @param {number[]} intervalsMs at least one
 */
export function createFrameChart(root, intervalsMs) {
  let elapsedMs = 0;
  const endsSeconds = intervalsMs.map((interval) => {
    elapsedMs += interval;
    return elapsedMs / 1000;
  });
  const totalSeconds = elapsedMs / 1000;
  const narrowest = (totalSeconds / intervalsMs.length) * NARROWEST_FRAMES;
  const worst = intervalsMs.reduce((found, interval, i) => (interval > intervalsMs[found] ? i : found), 0);

  /** @param {number} centre @param {number} wantedSpan in seconds */
  function view(centre, wantedSpan) {
    const span = Math.min(totalSeconds, Math.max(narrowest, wantedSpan));
    const min = Math.max(0, Math.min(totalSeconds - span, centre - span / 2));
    chart.plot.setScale("x", { min, max: min + span });
  }
  /** @param {number} shift in spans @param {number} factor */
  function step(shift, factor) {
    const { min = 0, max = 0 } = chart.plot.scales.x;
    view((min + max) / 2 + shift * (max - min), (max - min) * factor);
  }

  root.replaceChildren(
    cardHead(
      "Every frame",
      el(
        "div",
        { class: "toolbar", role: "group", "aria-label": "Zoom" },
        ...zoomButtons(step),
        button("Worst", () => view(endsSeconds[worst], narrowest * 6)),
        button("All", () => view(0, totalSeconds)),
      ),
    ),
  );
  const chart = createChart(root, {
    unit: "ms",
    emptyMax: 20,
    zoomable: true,
    series: [{ stroke: colour("steady"), width: 1.25, points: { fill: colour("steady"), size: 4 } }],
    xAxis: { values: (_plot, ticks) => ticks.map((tick) => `${tick} s`) },
    hint: "Each spike is one long frame. Drag across the chart to zoom.",
    describePoint: (i) =>
      `Frame ${format.count(i + 1)} · at ${endsSeconds[i].toFixed(2)} s · ${format.decimal(intervalsMs[i])} ms`,
    hooks: { setScale: [() => queueMicrotask(describeView)] },
  });

  function describeView() {
    const { min, max } = chart.plot.scales.x;
    chart.describe(
      `Frame times from ${format.decimal(min)} to ${format.decimal(max)} seconds. The run's longest is ` +
        `${format.decimal(intervalsMs[worst])} ms, at ${format.decimal(endsSeconds[worst])} seconds.`,
    );
  }

  chart.plot.setData([endsSeconds, intervalsMs]);
  return chart;
}

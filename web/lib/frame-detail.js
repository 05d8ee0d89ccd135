/** @import { Run } from "./types.js" */

import { button, el } from "./dom.js";
import * as format from "./format.js";
import { createFramePlot } from "./frame-plot.js";
import { drawPercentiles } from "./percentile-plot.js";
import { createPlotCard } from "./plot-card.js";
import { fetchPercentiles, fetchRunTrace } from "./stored-run.js";

/**
 * Adds a card with a stored run's percentile curve.
 *
 * @param {HTMLElement} root @param {Run} run
 * @returns {() => void} removes it
 */
export function showPercentiles(root, { id, label, stats }) {
  if (!stats.frames) return () => {};
  const curve = el("section", { class: "card chart-card" });
  const problem = el("p", { class: "warning", role: "status" });
  const card = createPlotCard(curve, "Percentiles");

  async function load() {
    problem.replaceChildren();
    try {
      const line = { name: "Frame time", colour: "tail", ...(await fetchPercentiles(id)) };
      if (curve.isConnected) drawPercentiles(card, label || "Untitled run", [line]);
    } catch (error) {
      problem.append(`The plot was not loaded. ${format.reason(error)} `, button("Try again", load));
    }
  }

  curve.append(problem);
  root.append(curve);
  load();
  return () => {
    card.clear();
    curve.remove();
  };
}

/**
 * A stored run's frame times and percentile curve.
 *
 * @param {HTMLElement} root @param {Run} run
 * @returns {() => void} removes them
 */
export function showFrameDetail(root, run) {
  if (!run.stats.frames) return () => {};
  const frames = createFramePlot();
  root.replaceChildren(el("section", { class: "card" }, frames.element));
  frames.show({ caption: run.label || "Untitled run", layers: [], load: (query) => fetchRunTrace(run.id, query) });
  const removePercentiles = showPercentiles(root, run);
  return () => {
    frames.clear();
    removePercentiles();
    root.replaceChildren();
  };
}

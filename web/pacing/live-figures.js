import { byId } from "../lib/dom.js";
import { createPanel } from "../lib/panel.js";
import { createTimelineChart } from "../lib/timeline-chart.js";

/** @typedef {import("../sdk/types.js").Figures} Figures */

const REDRAW_MS = 400;

/** The panel and the chart, redrawn seldom because they share a thread with the frames being measured. */
export function createLiveFigures() {
  const showPanel = createPanel(byId("panel"));
  const showTimeline = createTimelineChart(byId("timeline"));
  /** @type {Figures["seconds"]} */
  let seconds = [];
  /** @type {Figures | null} */
  let latest = null;
  let chartedSeconds = 0;
  let timer = 0;

  /** @param {boolean} withChart */
  function draw(withChart) {
    clearTimeout(timer);
    timer = 0;
    showPanel(latest);
    if (!withChart) return;
    chartedSeconds = seconds.length;
    showTimeline(seconds, latest?.stats ?? null);
  }

  /** @param {Figures} figures */
  function take(figures) {
    latest = figures;
    // By index, because a server that restarted may send a second again.
    for (const point of figures.seconds) seconds[point.second] = point;
  }

  return {
    /** @param {Figures} figures */
    update(figures) {
      take(figures);
      timer ||= setTimeout(() => draw(seconds.length !== chartedSeconds), REDRAW_MS);
    },
    /** @param {Figures} figures */
    settle(figures) {
      take(figures);
      draw(true);
    },
    clear() {
      seconds = [];
      latest = null;
      draw(true);
    },
  };
}

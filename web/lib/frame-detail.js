import { fetchIntervalsMs } from "./api.js";
import { button, el } from "./dom.js";
import * as format from "./format.js";
import { createFrameChart } from "./frame-chart.js";
import { createPercentileChart } from "./percentile-chart.js";

const UNASKED_FRAMES = 500_000;

/**
 * The two charts that need every frame of a run.
 *
 * @param {HTMLElement} root
 * @param {import("./api.js").Run} run
 * @returns {() => void} removes them
 */
export function showFrameDetail(root, { id, stats }) {
  /** @type {{destroy(): void}[]} */
  let charts = [];
  let removed = false;

  /** @param {string} text @param {string} action */
  const offer = (text, action) =>
    root.replaceChildren(el("div", { class: "card offer" }, el("p", { role: "status" }, text), button(action, load)));

  async function load() {
    const cards = [0, 1].map(() => el("section", { class: "card chart-card" }, el("p", { class: "note" }, "Loading…")));
    root.replaceChildren(...cards);
    try {
      const intervalsMs = await fetchIntervalsMs(id);
      if (removed) return;
      if (!intervalsMs.length) return offer("No frame has been saved yet.", "Try again");
      charts = [createFrameChart(cards[0], intervalsMs), createPercentileChart(cards[1], intervalsMs)];
    } catch (error) {
      if (!removed) offer(`The frames could not be loaded. ${format.reason(error)}`, "Try again");
    }
  }

  if (stats.frames > UNASKED_FRAMES) offer(`Charting ${format.frames(stats.frames)} is a large download.`, "Load them");
  else if (stats.frames) load();

  return () => {
    removed = true;
    for (const chart of charts) chart.destroy();
    root.replaceChildren();
  };
}

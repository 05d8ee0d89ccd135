import { colour, createChart } from "../lib/chart.js";
import * as format from "../lib/format.js";
import { sum } from "../lib/numbers.js";
import { OPERATIONS_PER_BLOCK } from "../population/workload.js";

/**
 * All workers' operations a second in one slice of a pass. A block counts in proportion to its time inside the slice.
 *
 * @param {number[][]} pass @param {number} fromMs @param {number} toMs
 */
function rateBetween(pass, fromMs, toMs) {
  const blocksDone = pass.map((blocksMs) => {
    let endMs = 0;
    return sum(
      blocksMs.map((blockMs) => {
        endMs += blockMs;
        return Math.max(0, Math.min(endMs, toMs) - Math.max(endMs - blockMs, fromMs)) / blockMs;
      }),
    );
  });
  return (1000 * OPERATIONS_PER_BLOCK * sum(blocksDone)) / (toMs - fromMs);
}

/**
 * The processor's speed over its time under load.
 *
 * @param {HTMLElement} root
 * @param {{passes: number, passMs: number, pointsPerPass: number}} plan
 */
export function createSpeedChart(root, { passes, passMs, pointsPerPass }) {
  const sliceMs = passMs / pointsPerPass;
  /** @type {number[]} */
  let rates = [];
  /** @param {number} index */
  const secondsAt = (index) => ((index + 1) * sliceMs) / 1000;
  const chart = createChart(root, {
    unit: "M",
    emptyMax: 100,
    series: [{ stroke: colour("steady"), width: 2, points: { show: false } }],
    xRange: () => [0, (passes * passMs) / 1000],
    xAxis: { incrs: [1, 2, 5, 15, 30, 60, 120], values: (_plot, ticks) => ticks.map(format.clock) },
    hint: "Millions of operations a second, all workers together. A lasting fall is throttling.",
    describePoint: (i) => `${format.decimal(secondsAt(i))} s · ${format.megaOps(rates[i])}`,
  });

  return {
    destroy: chart.destroy,
    /** @param {number[][][]} done block times by pass and worker */
    show(done) {
      rates = done.flatMap((pass) =>
        Array.from({ length: pointsPerPass }, (_, i) => rateBetween(pass, i * sliceMs, (i + 1) * sliceMs)),
      );
      chart.plot.setData([rates.map((_, i) => secondsAt(i)), rates.map((rate) => rate / 1e6)]);
      const ends = [rates[0], rates[rates.length - 1]].map(format.megaOps).join(" to ");
      chart.describe(`Processor speed over time, ${rates.length ? `from ${ends}` : "no point yet"}.`);
    },
  };
}

import { colour } from "./chart.js";
import * as format from "./format.js";

const PERCENT_TICKS = [0, 50, 90, 99, 99.9, 99.99, 99.999];

/** The x axis counts nines (1 is P90, 2 is P99), which gives the tail most of the width. @param {number} percent */
const ninesOf = (percent) => -Math.log10(1 - percent / 100);

/** @param {number} nines */
const nameOf = (nines) => `P${Number((100 - 100 * 10 ** -nines).toFixed(Math.max(1, Math.ceil(nines))))}`;

/**
 * Frame time by percentile.
 *
 * @param {import("./plot-card.js").PlotCard} card @param {string} caption
 * @param {(import("./plot-card.js").Key & import("./types.js").Percentiles)[]} curves
 */
export function drawPercentiles(card, caption, curves) {
  const percent = curves.reduce(
    (longest, each) => (each.percent.length > longest.length ? each.percent : longest),
    [0],
  );
  const nines = percent.map(ninesOf);
  /** @param {number} i */
  const describePoint = (i) => `${nameOf(nines[i])}: ${curves.map(({ ms }) => format.decimal(ms[i])).join(" · ")} ms`;
  card.draw(
    {
      caption,
      keys: curves,
      summary: `Frame time by percentile, up to ${describePoint(nines.length - 1)}.`,
      unit: "ms",
      emptyMax: 20,
      series: curves.map((curve) => ({ stroke: colour(curve.colour), width: 2, points: { show: false } })),
      xTicks: PERCENT_TICKS.filter((tick) => tick <= Math.max(...percent)).map(ninesOf),
      xAxis: { values: (_plot, ticks) => ticks.map(nameOf) },
      hint: "Flat is even pacing. The axis stretches the slowest frames, where stutter shows.",
      describePoint,
    },
    [nines, ...curves.map(({ ms }) => nines.map((_nines, i) => ms[i] ?? null))],
  );
}

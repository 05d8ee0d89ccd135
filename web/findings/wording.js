/** @import { Lows, Stats } from "../sdk/types.js" */
/** @import { Difference } from "../lib/types.js" */
import * as format from "../lib/format.js";

export const FIGURES = new Map([
  ["averageFps", "Average"],
  ["medianFps", "Median"],
  ["low1Fps", "1% low"],
  ["low01Fps", "0.1% low"],
  ["p95Ms", "P95"],
  ["p99Ms", "P99"],
  ["p999Ms", "P99.9"],
  ["worstMs", "Worst frame"],
]);

/** What a run is summed up by. */
export const KEY_FIGURES = ["averageFps", "low1Fps", "low01Fps"];

export const LOWS = new Map([
  ["percentile", "99th percentile"],
  ["meanOfSlowest", "Mean of the slowest"],
  ["timeWeighted", "Time-weighted"],
]);

/** The same words as in the reports. @param {Pick<Difference, "verdict" | "changePercent">} difference */
export const verdictOf = ({ verdict, changePercent }) =>
  verdict === "too-few-runs" && changePercent === null
    ? "Too few frames"
    : format.capitalized(verdict.replaceAll("-", " "));

/** @param {string} key */
export const nameOf = (key) => FIGURES.get(key) ?? key;

/** @param {string} key */
export const unitOf = (key) => (key.endsWith("Fps") ? "FPS" : "ms");

/** @param {Stats | undefined} stats @param {string} key @param {keyof Lows} low @returns {number | null} */
export function figureOf(stats, key, low) {
  const value = /** @type {Record<string, any> | undefined} */ (stats)?.[key];
  return value?.[low] ?? value ?? null;
}

/** The server names a study that has no title after its files. @param {{plan: {title: string}, name: string}} study */
export const titleOf = ({ plan, name }) => (plan.title && plan.title !== "Untitled study" ? plan.title : name);

/** Runs of different groups often share a file name. @param {{name: string}} group @param {{name: string}} run */
export const runInGroup = (group, run) => `${group.name} / ${run.name}`;

/** @param {number} value @param {string} noun */
export const counted = (value, noun) => `${format.count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number | null} percent */
export const change = (percent) =>
  percent === null ? "–" : `${percent < 0 ? "−" : "+"}${format.decimal(Math.abs(percent))}%`;

/** @param {Pick<Difference, "interval">} difference */
export const intervalText = ({ interval }) => (interval ? `${change(interval[0])} to ${change(interval[1])}` : "–");

/** @param {Difference} difference @param {number} tolerancePercent */
export function explain(difference, tolerancePercent) {
  const range = `The 95% interval is ${intervalText(difference)}`;
  switch (difference.verdict) {
    case "better":
    case "worse":
      return `The difference is real. ${range}.`;
    case "equivalent":
      return `No difference that matters. ${range}, within ±${tolerancePercent}%.`;
    case "inconclusive":
      return difference.runsToSettle
        ? `${range}. About ${difference.runsToSettle} runs a side would settle it.`
        : `${range}. More runs like these are unlikely to settle it.`;
    default:
      return "A verdict takes at least two runs a side that are long enough for this figure.";
  }
}

import * as format from "../lib/format.js";
import { sum } from "../lib/numbers.js";

/** @typedef {import("../lib/types.js").Yardstick} Yardstick */
/** @typedef {import("../lib/types.js").Verdict["parts"]} Parts */

/** @param {string} unit @returns {(value: number) => string} */
const inUnit = (unit) => (value) => `${format.decimal(value)} ${unit}`;

/** @type {{key: keyof Parts, field: keyof Yardstick, name: string, points: number, show: (value: number) => string}[]} */
export const PARTS = [
  { key: "cpu", field: "cpuOpsPerSecond", name: "Processor", points: 50, show: format.megaOps },
  { key: "averageFps", field: "averageFps", name: "Average FPS", points: 25, show: inUnit("FPS") },
  { key: "low1Fps", field: "low1Fps", name: "1% low", points: 12.5, show: inUnit("FPS") },
  { key: "refresh", field: "refreshHz", name: "Refresh rate", points: 12.5, show: inUnit("Hz") },
];

/** @param {Yardstick} measured @param {Yardstick} yardstick */
export function scoreOf(measured, yardstick) {
  const shares = PARTS.map(({ key, field }) => [key, Math.min(1, measured[field] / yardstick[field])]);
  /** @type {Parts} */
  const parts = Object.fromEntries(shares);
  return { parts, score: sum(PARTS.map(({ key, points }) => points * parts[key])) };
}

/** @param {number} score @param {import("../lib/types.js").Population} scale */
function percentileOf(score, { distribution, devices }) {
  const own = Math.floor(100 * score);
  const beaten = distribution.map((bin) => (bin.devices * (1 + Math.sign(own - Math.round(100 * bin.score)))) / 2);
  return (100 * sum(beaten)) / devices;
}

/**
 * What the server would answer for a run that it does not add.
 *
 * @param {import("../lib/types.js").Measurements} measurements
 * @param {import("../lib/types.js").Population} scale
 * @returns {import("../lib/types.js").Verdict}
 */
export function rate(measurements, scale) {
  const { basis, devices, estimate, yardstick, tiers } = scale;
  const { score, parts } = scoreOf(measurements, yardstick);
  const percentile = basis === "population" ? percentileOf(score, scale) : null;
  const tier = tiers.filter((each) =>
    percentile === null ? (100 * score) / estimate >= each.minEstimatePercent : percentile >= each.minPercentile,
  )[0].name;
  const notAdded = { contributed: false, addedEarlier: false };
  return { score, tier, basis, devices, percentile, ...notAdded, estimate, yardstick, parts, measurements };
}

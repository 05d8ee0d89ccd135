/**
 * @typedef {object} Figure
 * @property {string} key its path in the statistics
 * @property {string} name
 * @property {"FPS" | "ms" | ""} unit
 * @property {string} meaning
 */

/** @type {Figure[]} */
export const HEADLINE = [
  {
    key: "low1Fps.meanOfSlowest",
    name: "1% low (mean of slowest)",
    unit: "FPS",
    meaning: "The average rate of the slowest 1% of frames. The closer it is to the average, the steadier the run.",
  },
  {
    key: "averageFps",
    name: "Average",
    unit: "FPS",
    meaning: "All frames divided by all the time they took. A few long frames barely move it.",
  },
];

/** @type {Figure[]} */
export const MAIN = [
  {
    key: "low1Fps.percentile",
    name: "1% low (percentile)",
    unit: "FPS",
    meaning: "The P99 frame time, as a rate. ",
  },
  {
    key: "low01Fps.meanOfSlowest",
    name: "0.1% low (mean of slowest)",
    unit: "FPS",
    meaning: "The average rate of the slowest 0.1% of frames: the rare stalls. In a short run it rests on very few.",
  },
  {
    key: "medianFps",
    name: "Median",
    unit: "FPS",
    meaning: "The rate of the typical frame. Half the frames were faster and half were slower.",
  },
  { key: "worstMs", name: "Worst frame", unit: "ms", meaning: "The longest wait between two frames in the run." },
  { key: "p99Ms", name: "P99", unit: "ms", meaning: "99 frames in 100 took this long or less." },
  { key: "p999Ms", name: "P99.9", unit: "ms", meaning: "999 frames in 1,000 took this long or less." },
];

/** @type {Figure[]} */
export const MORE = [
  {
    key: "low01Fps.percentile",
    name: "0.1% low (percentile)",
    unit: "FPS",
    meaning: "The P99.9 frame time, as a rate.",
  },
  {
    key: "low1Fps.timeWeighted",
    name: "1% low (time-weighted)",
    unit: "FPS",
    meaning: "The run spent 1% of its time at this rate or below.",
  },
  {
    key: "low01Fps.timeWeighted",
    name: "0.1% low (time-weighted)",
    unit: "FPS",
    meaning: "The run spent 0.1% of its time at this rate or below.",
  },
  { key: "p95Ms", name: "P95", unit: "ms", meaning: "95 frames in 100 took this long or less." },
  { key: "hitches", name: "Hitches", unit: "", meaning: "Frames that took more than twice as long as the median." },
  {
    key: "missedRefreshes",
    name: "Missed refreshes",
    unit: "",
    meaning: "Refreshes that went by without a new frame, at the rate measured before the run.",
  },
  {
    key: "rejected",
    name: "Left out",
    unit: "",
    meaning: "Intervals that are in no figure. In a live test, a gap of a second or more counts as a pause.",
  },
];

/**
 * @param {Figure} figure
 * @param {Omit<import("../sdk/types.js").Figures, "seconds">} figures
 * @returns {{value: number | null, framesNeeded: number | undefined}}
 */
export function readFigure({ key }, { stats, missedRefreshes }) {
  const [field, definition] = key.split(".");
  /** @type {Record<string, any>} */
  const fields = { ...stats, missedRefreshes };
  return {
    value: (definition ? fields[field]?.[definition] : fields[field]) ?? null,
    framesNeeded: stats.needs[field],
  };
}

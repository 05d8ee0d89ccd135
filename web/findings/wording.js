/** @import { Stats } from "../sdk/types.js" */
import * as format from "../lib/format.js";
import { LOW_NAMES } from "./terms.js";

/** The meanings of a low, to choose from. */
export const LOWS = new Map(Object.entries(LOW_NAMES).map(([low, name]) => [low, format.capitalized(name)]));

/** @param {Stats | undefined} stats @param {{field: string, low: string}} column @returns {number | null} */
export function figureOf(stats, { field, low }) {
  const value = /** @type {Record<string, any> | undefined} */ (stats)?.[field];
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

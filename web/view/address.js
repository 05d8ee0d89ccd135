/** @import { FigureKey, Selection, View } from "./types.js" */
import { LOWS } from "../findings/wording.js";

const TAG = "tag.";
const HOUR_MS = 3_600_000;

export const ORDERS = new Map([
  ["arrival", "First run"],
  ["name", "Name"],
]);

/** @type {Map<string, {name: string, hours?: number}>} */
export const TIMES = new Map([
  ["1h", { name: "Last hour", hours: 1 }],
  ["24h", { name: "Last 24 hours", hours: 24 }],
  ["7d", { name: "Last 7 days", hours: 7 * 24 }],
  ["30d", { name: "Last 30 days", hours: 30 * 24 }],
  ["all", { name: "All time" }],
  ["days", { name: "Choose days" }],
]);

/** @type {FigureKey[]} */
const FIGURES = ["averageFps", "low1Fps", "stutter"];

/** The view lives in the address, so that a link, a reload and the back button keep it. @returns {View} */
export function readView() {
  const given = new URLSearchParams(location.search);
  /** @param {string} name @param {Map<string, unknown>} known @param {string} usual */
  const oneOf = (name, known, usual) => [...known.keys()].find((key) => key === given.get(name)) ?? usual;
  const tags = [...given].filter(([name]) => name.startsWith(TAG));
  return {
    time: oneOf("time", TIMES, "7d"),
    firstDay: given.get("firstDay") ?? "",
    lastDay: given.get("lastDay") ?? "",
    tags: new Map(tags.map(([name, value]) => [name.slice(TAG.length), value])),
    unverified: given.get("unverified") === "true" ? "true" : null,
    by: given.get("by"),
    order: oneOf("order", ORDERS, "arrival"),
    low: /** @type {View["low"]} */ (oneOf("low", LOWS, "percentile")),
    figure: FIGURES.find((key) => key === given.get("figure")) ?? null,
    baseline: given.get("baseline"),
    candidate: given.get("candidate"),
  };
}

/** @param {Partial<View>} change */
export function changeView(change) {
  const { tags, firstDay, lastDay, ...rest } = { ...readView(), ...change };
  const address = new URLSearchParams(tagFilters(tags));
  for (const [name, value] of Object.entries({ ...rest, firstDay: firstDay || null, lastDay: lastDay || null })) {
    if (value !== null) address.set(name, value);
  }
  history.pushState(null, "", `?${address}`);
}

/** @param {View} view @returns {Selection} */
export function selectionOf({ time, firstDay, lastDay, tags, unverified }) {
  const hours = TIMES.get(time)?.hours;
  const selection = tagFilters(tags);
  const from = hours ? new Date(Date.now() - hours * HOUR_MS) : time === "days" && midnight(firstDay, 0);
  const to = time === "days" && midnight(lastDay, 1);
  if (unverified) selection.unverified = unverified;
  if (from) selection.from = from.toISOString();
  if (to) selection.to = to.toISOString();
  return selection;
}

/** @param {View["tags"]} tags */
const tagFilters = (tags) => Object.fromEntries([...tags].map(([name, value]) => [TAG + name, value]));

/** @param {string} day @param {number} daysLater */
function midnight(day, daysLater) {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return Number.isNaN(time.getTime()) ? null : time;
}

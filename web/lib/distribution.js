import { el } from "./dom.js";
import * as format from "./format.js";

const BARS = 50;
const POINTS_PER_BAR = 100 / BARS;
const TICKS = [0, 25, 50, 75, 100];

/** @param {number} score */
const barOf = (score) => Math.min(BARS - 1, Math.floor(score / POINTS_PER_BAR));

/** @param {HTMLElement} element @param {number} share */
function withShare(element, share) {
  element.style.setProperty("--share", `${share}`);
  return element;
}

/**
 * How many devices have each score.
 *
 * @param {import("./types.js").Population} scale with at least one device
 * @param {number} [ownScore] marked on the chart
 */
export function distributionChart({ distribution, devices }, ownScore) {
  const counts = new Array(BARS).fill(0);
  for (const bin of distribution) counts[barOf(bin.score)] += bin.devices;
  const most = Math.max(...counts);
  /** @param {number} bar */
  const range = (bar) => `${bar * POINTS_PER_BAR} to ${(bar + 1) * POINTS_PER_BAR}`;
  const bars = counts.map((count, bar) =>
    withShare(el("div", count ? { title: `${range(bar)}: ${format.devices(count)}` } : {}), count / most),
  );

  let summary = `Scores of ${format.devices(devices)}. The tallest bar is ${format.devices(most)}, at ${range(counts.indexOf(most))}.`;
  const plot = el("div", { class: "bars" }, ...bars);
  const caption = el("p", { class: "note", "aria-hidden": "true" }, summary);
  if (ownScore !== undefined) {
    const label = `This device: ${format.decimal(ownScore)}`;
    plot.append(withShare(el("p", { class: "own" }, el("span", {}, label)), ownScore / 100));
    summary += ` ${label}.`;
  }
  const axis = el("div", { class: "axis" }, ...TICKS.map((tick) => el("span", {}, `${tick}`)));
  return el("div", { class: "distribution", role: "img", "aria-label": summary }, plot, axis, caption);
}

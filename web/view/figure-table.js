/** @import { Lows, Stats } from "../sdk/types.js" */
import { HEADLINE, LOW_NAMES } from "../findings/terms.js";
import { figureOf } from "../findings/wording.js";
import { el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { columnTable } from "../lib/table.js";
import { gapsLine } from "./gaps.js";

const NUMERIC = "numeric";
const WIDE = "numeric wide-only";

/**
 * Rows of figures, each with a bar: one colour up to its 1% low, and another from there to its average.
 *
 * @param {string} heading @param {{name: (Node | string)[], stats: Stats}[]} rows @param {keyof Lows} low
 */
export function figureTable(heading, rows, low) {
  const fastest = Math.max(...rows.map(({ stats }) => stats.averageFps ?? 0));
  const [average, chosen, other] = HEADLINE[low];
  /** @param {(typeof HEADLINE)[string][number]} column @param {string} className @returns {(typeof columns)[number]} */
  const figure = (column, className) => [
    column.name,
    className,
    ({ stats }) => format.decimal(figureOf(stats, column)),
  ];
  /** @type {import("../lib/table.js").Column<(typeof rows)[number]>[]} */
  const columns = [
    [heading, "", ({ name, stats }) => [...name, gapsLine(stats)]],
    ["1% low to average, FPS", "bar-cell", ({ stats }) => bar(stats, low, fastest)],
    figure(chosen, `${NUMERIC} low`),
    figure(other, NUMERIC),
    figure(average, NUMERIC),
    figure({ ...chosen, name: `0.1% low (${LOW_NAMES[low]})`, field: "low01Fps" }, WIDE),
    ["Worst, ms", WIDE, ({ stats }) => format.decimal(stats.worstMs)],
    [
      "Hitches/min",
      WIDE,
      ({ stats: { hitches, durationMs } }) => format.decimal(hitches && (60_000 * hitches) / durationMs),
    ],
    ["Frames", WIDE, ({ stats }) => format.count(stats.frames)],
  ];
  return columnTable(columns, rows, { class: "figure-table" });
}

/** @param {Stats} stats @param {keyof Lows} low @param {number} fastest */
function bar({ low1Fps, averageFps }, low, fastest) {
  if (!low1Fps || !averageFps) return "";
  const element = el("div", { class: "bar", "aria-hidden": "true" });
  element.style.width = `${(100 * averageFps) / fastest}%`;
  element.style.setProperty("--edge", `${(100 * low1Fps[low]) / averageFps}%`);
  return element;
}

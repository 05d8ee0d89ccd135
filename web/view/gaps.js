/** @import { Stats } from "../sdk/types.js" */
import { el } from "../lib/dom.js";
import * as format from "../lib/format.js";

/** Goes under a row's name, where a narrow screen shows it too. @param {Stats} stats */
export const gapsLine = ({ gaps }) => (gaps ? el("div", { class: "gaps" }, format.gaps(gaps)) : "");

const EXPLANATION = "A gap is a second or more without a frame: a freeze, or a paused page.";

/** @param {{stats: Stats}[]} rows */
export const gapsLegend = (rows) =>
  rows.some(({ stats }) => stats.gaps) ? el("p", { class: "note" }, `${EXPLANATION} No other figure counts it.`) : "";

/** @param {{name: string, stats: Pick<Stats, "gaps">}[]} sides */
export function gapsNotice(sides) {
  if (!sides.some(({ stats }) => stats.gaps)) return "";
  const counts = sides
    .map(({ name, stats }) => `${name} has ${stats.gaps ? format.gaps(stats.gaps) : "no gaps"}`)
    .join("; ");
  return el("p", { class: "notice" }, el("strong", {}, "The verdicts leave gaps out. "), `${counts}. ${EXPLANATION}`);
}

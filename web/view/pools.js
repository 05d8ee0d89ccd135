/** @import { Lows } from "../sdk/types.js" */
/** @import { Answers, Pool } from "./types.js" */

import { counted } from "../findings/wording.js";
import { button, cardHead, el } from "../lib/dom.js";
import { note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { figureTable } from "./figure-table.js";
import { gapsLegend } from "./gaps.js";

/** @param {string | null} value */
export const valueName = (value) => (value === null ? "(no tag)" : value || "(empty)");

/** @param {Answers["pools"]} answer @param {string} by @param {keyof Lows} low @param {(pool: Pool) => void} onWorst */
export function poolsCard({ pools, valuesLeftOut }, by, low, onWorst) {
  if (!pools.length) {
    return [el("p", { class: "placeholder" }, "No stored run matches. Choose a longer time, or fewer filters.")];
  }
  const rows = pools.map((pool) => {
    const name = by ? valueName(pool.value) : "All runs";
    const worst = button("worst runs", () => onWorst(pool), "run-name");
    worst.ariaLabel = `Worst runs of ${name}`;
    const beneath = el("div", { class: "note" }, counted(pool.runs, "run"));
    if (by && pool.worst.length) beneath.append(" · ", worst);
    return { name: [el("strong", {}, name), beneath], stats: pool.stats };
  });
  const runs = pools.reduce((sum, pool) => sum + pool.runs, 0);
  const frames = pools.reduce((sum, pool) => sum + pool.stats.frames, 0);
  return [
    cardHead(by ? `Pooled by ${by}` : "Pooled", note(`${counted(runs, "run")}, ${format.frames(frames)}`)),
    figureTable(by ? "Value, newest first" : "Pool", rows, low),
    gapsLegend(rows),
    valuesLeftOut ? note(`Not shown: ${counted(valuesLeftOut, "rarer value")}. Filter by one to see it.`) : "",
  ];
}

/** @import { Lows, Stats } from "../sdk/types.js" */
/** @import { RunFindings, Stages } from "../lib/types.js" */
import { el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { numberTable } from "../lib/table.js";
import { FIGURES, figureOf, unitOf } from "./wording.js";

/** It scrolls sideways where it does not fit. @param {string[]} heads @param {(Node | string)[][]} rows */
export function table(heads, rows) {
  return el("div", { class: "scrolls" }, numberTable(heads, rows));
}

/** @param {[name: string, stats: Stats][]} columns @param {keyof Lows} low */
export function statsTable(columns, low) {
  /** @param {Stats} stats @param {string} key */
  const cell = (stats, key) =>
    stats.needs[key]
      ? el("small", { class: "note" }, `needs ${format.frames(stats.needs[key])}`)
      : format.decimal(figureOf(stats, key, low));
  return table(
    ["Figure", ...columns.map(([name]) => name)],
    [
      ["Frames", ...columns.map(([, stats]) => format.count(stats.frames))],
      ...[...FIGURES].map(([key, name]) => [
        `${name}, ${unitOf(key)}`,
        ...columns.map(([, stats]) => cell(stats, key)),
      ]),
    ],
  );
}

/** @param {Stages} stages @param {keyof Lows} low */
export function stagesTable({ raw, trimmed, cleaned }, low) {
  const stages = statsTable(
    [
      ["Raw", raw],
      ["Trimmed", trimmed],
      ["Cleaned", cleaned],
    ],
    low,
  );
  stages.classList.add("stages");
  return stages;
}

/** @param {RunFindings} run */
export const otherToolsTable = ({ otherTools }) =>
  table(
    ["Tool", "1% low", "0.1% low"],
    otherTools.map(({ tool, rule, low1Fps, low01Fps }) => [
      el("span", {}, tool, el("small", { class: "note rule" }, rule)),
      format.decimal(low1Fps),
      format.decimal(low01Fps),
    ]),
  );

/** @import { Difference, SuiteFindings } from "../lib/types.js" */

import { change, counted, figureOf, intervalText, nameOf, verdictOf } from "../findings/wording.js";
import { button, cardHead, el } from "../lib/dom.js";
import { note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { numberTable } from "../lib/table.js";

export const HEADLINE = ["averageFps", "low1Fps"];

/** @param {string} label @param {string[]} heads @param {(Node | string)[][]} rows */
const table = (label, heads, rows) =>
  el(
    "div",
    { class: "scrolls", tabindex: "0", role: "group", "aria-label": label },
    numberTable(heads, rows, { class: "suite-table" }),
  );

/** @param {number | null | undefined} fps @param {Difference | undefined} difference @param {...Node} more */
const cell = (fps, difference, ...more) =>
  el(
    "div",
    {},
    el("b", {}, format.decimal(fps)),
    difference
      ? el("small", { class: difference.verdict }, `${change(difference.changePercent)} ${verdictOf(difference)}`)
      : "",
    ...more,
  );

/** @param {SuiteFindings} findings */
export function overallCard({ configurations, overallScenes, means, overall }) {
  /** @param {string} name @param {string} key */
  function overallCell(name, key) {
    const difference = name === configurations[0] ? undefined : overall[name][key];
    const interval = difference?.interval ? intervalText(difference) : "";
    const hint = difference?.runsToSettle ? `; about ${difference.runsToSettle} runs a side would settle it` : "";
    return cell(means[name][key], difference, el("small", {}, difference ? interval + hint : "baseline"));
  }
  return [
    cardHead(`Overall: the geometric mean of ${counted(overallScenes.length, "scene")}`),
    table(
      "Overall",
      ["Configuration", ...HEADLINE.map((key) => `${nameOf(key)}, FPS`)],
      configurations.map((name) => [name, ...HEADLINE.map((key) => overallCell(name, key))]),
    ),
    note(
      "Under each change is its 95% interval. Each scene weighs the same, and the result speaks of these scenes, not of games at large.",
    ),
  ];
}

/** @param {SuiteFindings} findings @param {string} key the figure @param {(scene: string) => void} onChoose */
export function matrix({ scenes, configurations, overallScenes, results, method }, key, onChoose) {
  const rows = scenes.map((scene) => {
    const { groups, comparisons } = results[scene];
    const remark = overallScenes.includes(scene) ? "" : el("small", {}, "not counted overall");
    const cells = configurations.map((name) => {
      const group = groups.find((each) => each.name === name);
      const difference = comparisons.find((each) => each.candidate === name)?.figures[key];
      return group ? cell(figureOf(group.pooled.trimmed, key, method.low), difference) : el("small", {}, "no logs");
    });
    return [
      el(
        "div",
        {},
        button(scene, () => onChoose(scene), "link"),
        remark,
      ),
      ...cells,
    ];
  });
  return table(`${nameOf(key)} in each scene`, ["Scene", ...configurations], rows);
}

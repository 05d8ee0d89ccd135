/** @import { Findings, Method, PlannedGroup, PlannedRun, RunFindings } from "../lib/types.js" */
/** @import { Editor, View } from "./editor.js" */
/** @import { Stats } from "../sdk/types.js" */

import { drawRoles } from "../findings/document.js";
import { HEADLINE } from "../findings/terms.js";
import { counted, figureOf } from "../findings/wording.js";
import { button, el, setText } from "../lib/dom.js";
import { bindFields, fold, notices, problemNote, textField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { groupColour, swatch } from "../lib/plot-card.js";
import { conditionFields, conditionOf } from "./conditions.js";

/** @type {View} */
export function groupsView(root, editor) {
  const cards = editor.plan.groups.map((group, index) => groupCard(editor, group, index));
  root.replaceChildren(...cards.map((card) => card.element));
  return (study) => {
    const pools = drawRoles(study.document, "pooled");
    for (const card of cards) card.fill(study.findings, pools);
  };
}

/** @param {Editor} editor @param {PlannedGroup} group @param {number} index */
function groupCard(editor, group, index) {
  const rows = group.runs.map((run) => runRow(editor, run));
  const pooledName = el("th", { scope: "row" });
  const pooled = figureCells();
  const summary = el("p", { class: "note" });
  const warnings = el("div");
  const stages = el("div");
  const conditions = conditionFields(editor, group.conditions);
  const heads = HEADLINE.percentile.map(() => el("th", { scope: "col", class: "numeric" }));
  const element = el(
    "section",
    { class: "card group", "data-group": `${index}`, "aria-label": group.name },
    groupHead(editor, group, index),
    summary,
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Run, trimmed FPS"), ...heads)),
      el("tbody", {}, ...rows.map((row) => row.element)),
      el("tfoot", group.runs.length === 1 ? { hidden: "" } : {}, el("tr", {}, pooledName, ...pooled.cells)),
    ),
    warnings,
    fold("Conditions", conditions.element),
    fold("Pooled: raw, trimmed and cleaned", stages),
  );

  /** @param {Findings} findings @param {Node[]} pools a table for each of their groups */
  function fill({ method, groups }, pools) {
    for (const [i, { name }] of HEADLINE[method.low].entries()) setText(heads[i], name);
    for (const row of rows) row.fill(method);
    const pool = editor.poolOf(group);
    if (!pool) return;
    const labels = ["resolution", "preset", "driver"].map((key) => conditionOf(pool.runs, key));
    setText(summary, [index ? "" : "Baseline", ...labels].filter(Boolean).join(" · ") || "No conditions yet");
    setText(pooledName, `${counted(pool.runs.filter((run) => !run.isValidation).length, "run")} pooled`);
    if (pool.pooled) pooled.fill(pool.pooled.trimmed, method);
    // The verdict's card says once that runs are few.
    warnings.replaceChildren(...notices(pool.warnings.filter(({ code }) => code !== "few-runs")));
    stages.replaceChildren(pools[groups.indexOf(pool)] ?? "");
    conditions.fill(pool.runs);
  }
  return { element, fill };
}

/** @param {Editor} editor @param {PlannedGroup} group @param {number} index */
function groupHead(editor, group, index) {
  const head = el("div", { class: "group-head" }, swatch(groupColour(index)));
  if (!editor.editable) {
    head.append(el("h2", {}, group.name));
    return head;
  }
  const { plan } = editor;
  const others = () => plan.groups.filter((each) => each !== group);
  const { input } = textField("Group name", group.name);
  const problem = problemNote();
  const typed = () => input.value.trim();
  bindFields([{ input, problem, check: () => (typed() ? "" : "A group needs a name.") }], typed, (name) => {
    group.name = name;
    editor.changed();
  });
  input.setAttribute("aria-label", "Group name");
  function makeBaseline() {
    plan.groups = [group, ...others()];
    editor.rearranged();
  }
  function remove() {
    editor.undoably(`Removed ${group.name} and its ${counted(group.runs.length, "run")}.`, () => {
      plan.groups = others();
    });
  }
  head.append(
    input,
    index ? button("Make baseline", makeBaseline, "button quiet") : "",
    button("Remove", remove, "button quiet danger"),
  );
  return el("div", {}, head, problem);
}

function figureCells() {
  const cells = HEADLINE.percentile.map(() => el("td", { class: "numeric" }));
  /** @param {Stats | undefined} stats @param {Method} method */
  const fill = (stats, { low }) => {
    for (const [i, column] of HEADLINE[low].entries()) setText(cells[i], format.decimal(figureOf(stats, column)));
  };
  return { cells, fill };
}

/** @param {Editor} editor @param {PlannedRun} run */
function runRow(editor, run) {
  const name = button("", () => editor.select(run), "run-name");
  const tags = el("span");
  const figures = figureCells();
  /** @param {Method} method */
  function fill(method) {
    const result = editor.resultOf(run);
    setText(name, result?.name ?? "Reading…");
    name.setAttribute("aria-current", `${run === editor.selected}`);
    tags.replaceChildren(...(result ? tagsOf(result) : []));
    figures.fill(result?.trimmed, method);
  }
  return { element: el("tr", {}, el("th", { scope: "row" }, name, tags), ...figures.cells), fill };
}

/** @param {RunFindings} run */
function tagsOf({ warnings, isValidation, validation }) {
  const tags = [...new Set(warnings.map(({ code }) => code))].map((code) => el("span", { class: "tag tail" }, code));
  if (!isValidation) return tags;
  const outcome = validation ? (validation.agrees ? ": agrees" : ": disagrees") : "";
  return [el("span", { class: validation?.agrees === false ? "tag tail" : "tag" }, `validation${outcome}`), ...tags];
}

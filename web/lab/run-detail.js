/** @import { RunFindings, Trace } from "../lib/types.js" */
/** @import { Editor, View } from "./editor.js" */

import { otherToolsTable, stagesTable, statsTable, table } from "../findings/tables.js";
import { change, counted, LOWS, nameOf } from "../findings/wording.js";
import { el, setText } from "../lib/dom.js";
import { facts, fold, keepingPlace, note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { readOptionFields } from "../upload/read-options.js";
import { conditionFields } from "./conditions.js";
import { otherReadings } from "./other-readings.js";
import { runControls } from "./run-controls.js";
import { createRunDiagnosis } from "./run-diagnosis.js";

const LISTED_OUTLIERS = 20;

/** The selected run. Its plot outlives each rebuild, so a trim does not make it blink. @param {Editor} editor @returns {View} */
export function createRunView(editor) {
  const outliers = el("div");
  const diagnosis = createRunDiagnosis(editor, (trace) => outliers.replaceChildren(outlierList(trace)));

  return (root) => {
    const run = editor.selected;
    root.hidden = !run;
    if (!run) return () => {};
    const name = el("h2", { class: "run-title", tabindex: "-1" });
    const validation = el("div", { class: "validation" });
    const [controls, stages, reading, tools] = Array.from({ length: 4 }, () => el("div"));
    const conditions = conditionFields(editor, run.conditions);
    let groupNames = "";
    const { isOneLog } = editor;
    const readOptions = editor.editable ? readOptionFields(run.read, editor.changed) : "";
    const figuresFold = fold("Every figure", isOneLog ? stages : "");
    const toolsFold = fold("What other tools would print for the raw frames", tools);
    const folds = [
      isOneLog ? figuresFold : fold("The longest outliers", outliers),
      fold("How the log was read", reading, readOptions),
      toolsFold,
      fold("This run's conditions", conditions.element),
    ];
    root.replaceChildren(
      isOneLog ? "" : name,
      otherReadings(editor, run),
      diagnosis.element,
      validation,
      ...(isOneLog ? folds : [el("div", { class: "pair run-body" }, el("div", {}, controls, ...folds), stages)]),
    );
    function showControls() {
      const names = JSON.stringify(editor.plan.groups.map((group) => group.name));
      if (run && names !== groupNames) keepingPlace(controls, () => controls.replaceChildren(runControls(editor, run)));
      groupNames = names;
    }
    showControls();

    return ({ findings }) => {
      const result = editor.resultOf(run);
      setText(name, editor.nameOf(run));
      showControls();
      diagnosis.show(run);
      if (!result) return;
      validation.replaceChildren(...validationNote(result));
      figuresFold.hidden = toolsFold.hidden = !result.raw.frames;
      const { low } = findings.method;
      if (isOneLog)
        stages.replaceChildren(
          statsTable([["Whole log", result.raw]], low),
          note(`Lows: ${LOWS.get(low)?.toLowerCase()}.`),
        );
      else stages.replaceChildren(stagesTable(result, low), stagesNote(result));
      reading.replaceChildren(...readingFacts(result));
      tools.replaceChildren(otherToolsTable(result));
      conditions.fill([result]);
    };
  };
}

/** @param {RunFindings} run */
function stagesNote({ outliers, outlierAboveMs }) {
  if (!outliers) return note("Verdicts use trimmed. With no outliers, cleaned is the same.");
  const dropped = `${counted(outliers, "frame")} above ${format.decimal(outlierAboveMs)} ms`;
  return note(`Verdicts use trimmed. Cleaned also drops ${dropped}: quote it only if you know that was noise.`);
}

/** @param {RunFindings} run */
function validationNote({ isValidation, validation }) {
  if (!isValidation) return [];
  if (!validation) return [note("This validation run has too little to be checked against.")];
  const checks = validation.checks.map(
    (check) =>
      `${nameOf(check.figure)} ${format.decimal(check.run)} against ${format.decimal(check.pooled)} FPS (${change(check.changePercent)})`,
  );
  const text = `This validation run ${validation.agrees ? "bears" : "does not bear"} out its group. ${checks.join("; ")}.`;
  return [el("p", { class: validation.agrees ? "note" : "notice" }, text)];
}

/** @param {RunFindings} run */
const readingFacts = ({ format: logFormat, reading, raw }) => [
  facts([
    ["Format", logFormat],
    ["Column", reading.column],
    ["Unit", reading.unit],
    ["Stream", reading.stream ?? "the only one"],
    ["Intervals left out", format.count(raw.rejected)],
  ]),
  ...reading.notes.map(note),
];

/** @param {Trace} trace */
function outlierList({ outliers: { seconds, ms } }) {
  const longest = [...ms.keys()].sort((a, b) => ms[b] - ms[a]).slice(0, LISTED_OUTLIERS);
  const rows = longest.map((i) => [`${seconds[i].toFixed(2)} s`, `${format.decimal(ms[i])} ms`]);
  return rows.length ? table(["At", "Frame time"], rows) : note("This run has none.");
}

/** @import { Trace } from "../lib/types.js" */
/** @import { Editor, View } from "./editor.js" */

import { drawRoles, find } from "../findings/document.js";
import { el, setText } from "../lib/dom.js";
import { fold, keepingPlace, note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { numberTable } from "../lib/table.js";
import { readOptionFields } from "../upload/read-options.js";
import { conditionFields } from "./conditions.js";
import { otherReadings } from "./other-readings.js";
import { runControls } from "./run-controls.js";
import { createRunDiagnosis } from "./run-diagnosis.js";

const LISTED_OUTLIERS = 20;

/** The selected run. Its plot outlives each rebuild, so a trim does not make it blink. @param {Editor} editor @param {import("../diagnosis/post-tools.js").PostTools} post @returns {View} */
export function createRunView(editor, post) {
  const outliers = el("div");
  const diagnosis = createRunDiagnosis(editor, post, (trace) => outliers.replaceChildren(outlierList(trace)));

  return (root) => {
    const run = editor.selected;
    root.hidden = !run;
    if (!run) return () => {};
    const name = el("h2", { class: "run-title", tabindex: "-1" });
    const validation = el("div");
    const [controls, stages, reading, tools] = Array.from({ length: 4 }, () => el("div"));
    controls.className = "run-body";
    const conditions = conditionFields(editor, run.conditions);
    let groupNames = "";
    const { isOneLog } = editor;
    const readOptions = editor.editable ? readOptionFields(run.read, editor.changed) : "";
    const figuresFold = fold(isOneLog ? "Every figure" : "Every figure: raw, trimmed and cleaned", stages);
    const toolsFold = fold("What other tools would print for the raw frames", tools);
    const folds = [
      figuresFold,
      isOneLog ? "" : fold("The longest outliers", outliers),
      fold("How the log was read", reading, readOptions),
      toolsFold,
      fold("This run's conditions", conditions.element),
    ];
    root.replaceChildren(
      isOneLog ? "" : name,
      otherReadings(editor, run),
      diagnosis.element,
      validation,
      isOneLog ? "" : controls,
      ...folds,
    );
    function showControls() {
      const names = JSON.stringify(editor.plan.groups.map((group) => group.name));
      if (run && names !== groupNames) keepingPlace(controls, () => controls.replaceChildren(runControls(editor, run)));
      groupNames = names;
    }
    showControls();

    return ({ findings, document }) => {
      const result = editor.resultOf(run);
      setText(name, editor.nameOf(run));
      showControls();
      diagnosis.show(run);
      if (!result) return;
      const section = find(document, "run")[findings.groups.flatMap((group) => group.runs).indexOf(result)];
      validation.replaceChildren(...drawRoles(section, "validation"));
      figuresFold.hidden = toolsFold.hidden = !result.raw.frames;
      stages.replaceChildren(...drawRoles(section, isOneLog ? "whole-log" : "every-figure"));
      reading.replaceChildren(...drawRoles(section, "reading"));
      tools.replaceChildren(...drawRoles(section, "tools"));
      conditions.fill([result]);
    };
  };
}

/** @param {Trace} trace */
function outlierList({ outliers: { seconds, ms } }) {
  const longest = [...ms.keys()].sort((a, b) => ms[b] - ms[a]).slice(0, LISTED_OUTLIERS);
  const rows = longest.map((i) => [`${seconds[i].toFixed(2)} s`, `${format.decimal(ms[i])} ms`]);
  return rows.length ? numberTable(["At", "Frame time"], rows) : note("This run has none.");
}

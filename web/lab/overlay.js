/** @import { Alignment, PlannedRun, Trace } from "../lib/types.js" */
/** @import { Editor, View } from "./editor.js" */
import uPlot from "/vendor/uplot/uPlot.esm.js";
import { drawRoles } from "../findings/document.js";
import { colour } from "../lib/chart.js";
import { button, el, setText } from "../lib/dom.js";
import { fieldRow, keepingPlace, note, selectField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { SECONDS_AXIS } from "../lib/frame-plot.js";
import { createPlotCard, groupColour } from "../lib/plot-card.js";
import { fetchAlignment, fetchTrace } from "./api.js";

const SIDES = ["First", "Second"];

/** Two tools' logs of one run, on one clock. @param {Editor} editor @returns {View} */
export function createOverlayView(editor) {
  const outcome = el("div", { role: "status" });
  const frame = el("div", { class: "chart-card" });
  const figures = el("div");
  const result = el("div", { class: "pair run-body", hidden: "" }, frame, figures);
  const choices = fieldRow();
  const card = createPlotCard(frame, "Overlay");
  /** @type {PlannedRun[]} */
  let pair = [];
  let requests = 0;

  /** What the overlay was last asked for, or "" while none is wanted. */
  let askedInputs = "";

  const inputs = () => JSON.stringify([pair, pair.map(editor.nameOf), editor.plan.method, editor.plan.title]);

  function clear() {
    requests++;
    askedInputs = "";
    result.hidden = true;
    setText(outcome, "");
  }

  async function overlay() {
    const request = ++requests;
    const names = pair.map(editor.nameOf);
    const [first, second] = pair.map(editor.addressOf);
    result.hidden = true;
    if (pair[0] === pair[1]) return setText(outcome, "Choose two different logs.");
    if (!first || !second) return setText(outcome, "The study has to be saved first.");
    askedInputs = inputs();
    setText(outcome, "Matching…");
    try {
      const [alignment, ...traces] = await Promise.all([
        fetchAlignment(editor.id, first, second),
        fetchTrace(editor.id, first),
        fetchTrace(editor.id, second),
      ]);
      if (request === requests) show(alignment, traces, names);
    } catch (error) {
      if (request === requests) setText(outcome, format.reason(error));
    }
  }

  /** @param {Alignment} alignment @param {Trace[]} traces @param {string[]} names */
  function show(alignment, [first, second], names) {
    outcome.replaceChildren(...drawRoles(alignment.document, "offset"));
    result.hidden = false;
    const shifted = second.seconds.map((seconds) => seconds + alignment.offsetSeconds);
    const data = uPlot.join([
      [first.seconds, first.ms],
      [shifted, second.ms],
    ]);
    card.draw(
      {
        caption: editor.plan.title,
        keys: names.map((name, i) => ({ name, colour: groupColour(i) })),
        summary: "The frame times of both logs.",
        unit: "ms",
        emptyMax: 20,
        series: names.map((_name, i) => ({ stroke: colour(groupColour(i)), width: 2 - i, points: { show: false } })),
        xAxis: SECONDS_AXIS,
        hint: "On the first log's clock. Drag to zoom.",
        describePoint: (i) => `At ${data[0][i].toFixed(2)} s · ${format.decimal(data[1][i] ?? data[2][i])} ms`,
      },
      /** @type {number[][]} */ (data),
    );
    figures.replaceChildren(...drawRoles(alignment.document, "counts"));
  }

  return (root) => {
    root.replaceChildren(
      el("summary", {}, "Overlay two logs of one run"),
      note("If two tools recorded the same run, this finds the offset between them and shows where they differ."),
      choices,
      outcome,
      result,
    );
    return () => {
      const { runs } = editor;
      root.hidden = runs.length < 2;
      if (pair.some((run) => !runs.includes(run))) clear();
      pair = SIDES.map((_side, i) => (runs.includes(pair[i]) ? pair[i] : runs[i]));
      const named = runs.map((run, i) => [`${i}`, editor.nameOf(run)]);
      const selects = SIDES.map((side, i) =>
        selectField(`${side} log`, named, `${runs.indexOf(pair[i])}`, (value) => {
          pair[i] = runs[Number(value)];
          clear();
        }),
      );
      keepingPlace(choices, () => choices.replaceChildren(...selects, button("Overlay", overlay)));
      if (askedInputs && !editor.unsaved && askedInputs !== inputs()) overlay();
    };
  };
}

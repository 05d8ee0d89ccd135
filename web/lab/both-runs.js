/** @import { Study } from "../lib/types.js" */
/** @import { Editor } from "./editor.js" */
import { diagnosisLayers } from "../diagnosis/layers.js";
import { button, el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { createFramePlot, PLOTTED_CHANNELS } from "../lib/frame-plot.js";
import { fetchDiagnosis, fetchTrace } from "./api.js";

const PLACES = ["0.0", "1.0"];
/** A trace keeps its highest values however few points it has. */
const OUTLINE = { from: null, to: null, points: 100, channels: PLOTTED_CHANNELS };

/** @param {Study} study */
export const isOneAgainstOne = ({ plan: { groups } }) =>
  groups.length === PLACES.length && groups.every(({ runs }) => runs.length === 1);

/** The plots of one run against one, on one scale. @param {Editor} editor */
export function createBothRuns(editor) {
  const plots = PLACES.map(() => createFramePlot());
  const problem = el("p", { class: "warning", role: "status" });
  let shown = "";

  /** @param {Study} study */
  async function show(study) {
    const { id, plan } = study;
    const wanted = JSON.stringify([
      editor.title,
      plan.groups.map(({ name, runs: [run] }) => [name, run.file, run.index, run.read]),
    ]);
    if (wanted === shown) return;
    shown = wanted;
    problem.replaceChildren();
    try {
      const sides = await Promise.all(
        PLACES.map((place) => Promise.all([fetchDiagnosis(id, place), fetchTrace(id, place, OUTLINE)])),
      );
      if (wanted !== shown) return;
      const values = sides.flatMap(([, { ms, channels }]) => [...ms, ...channels.flatMap((line) => line.values)]);
      for (const [i, plot] of plots.entries()) {
        plot.clear();
        plot.show({
          title: `${plan.groups[i].name}: ${sides[i][0].name}`,
          caption: editor.title,
          highestMs: Math.max(0, ...values.map(Number)),
          layers: diagnosisLayers(sides[i][0]),
          load: (query) => fetchTrace(id, PLACES[i], query),
        });
      }
    } catch (error) {
      if (wanted !== shown) return;
      shown = "";
      problem.append(
        `The plots were not loaded. ${format.reason(error)} `,
        button("Try again", () => show(study)),
      );
    }
  }
  return { element: el("div", { class: "both-runs" }, ...plots.map((plot) => plot.element), problem), show };
}

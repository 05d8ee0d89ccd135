/** @import { PlannedRun, Trace } from "../lib/types.js" */
/** @import { PostTools } from "../diagnosis/post-tools.js" */
/** @import { Editor } from "./editor.js" */
import { createDiagnosisView } from "../diagnosis/view.js";
import { colour } from "../lib/chart.js";
import { button, el } from "../lib/dom.js";
import { keepingPlace, selectField } from "../lib/fields.js";
import { fetchDiagnosis, fetchTrace } from "./api.js";

/** Warnings on the trimmed figures, which one log's page does not show. */
const ON_TRIMMING = new Set(["too-short", "worst-trimmed"]);

/** Shades what is trimmed away, and caps each outlier with a bar. @type {import("../lib/frame-plot.js").Layer} */
const TRIM_LAYER = {
  keys: [
    { name: "Outlier", colour: "ink", symbol: "┬" },
    { name: "Trimmed away", colour: "line", symbol: "█" },
  ],
  draw(plot, { trimmedFromSeconds, trimmedToSeconds, outliers }) {
    const { ctx: pen, bbox } = plot;
    /** @param {number} seconds */
    const x = (seconds) => Math.max(bbox.left, Math.min(bbox.left + bbox.width, plot.valToPos(seconds, "x", true)));
    pen.fillStyle = `${colour("line")()}b0`;
    pen.fillRect(bbox.left, bbox.top, x(trimmedFromSeconds) - bbox.left, bbox.height);
    pen.fillRect(x(trimmedToSeconds), bbox.top, bbox.left + bbox.width - x(trimmedToSeconds), bbox.height);
    const px = devicePixelRatio;
    pen.fillStyle = colour("ink")();
    outliers.seconds.forEach((seconds, i) => {
      pen.fillRect(x(seconds) - 4 * px, plot.valToPos(outliers.ms[i], "y", true) - px, 8 * px, 1.5 * px);
    });
  },
};

const GENERATION = [
  ["", "Detect"],
  ["on", "Was on"],
  ["off", "Was off"],
];

/** Few logs say whether frames were generated, and it changes the answer. @param {Editor} editor @param {PlannedRun} run */
function generationChoice(editor, run) {
  const result = editor.resultOf(run);
  if (!editor.editable || !result?.raw.frames || /chrome|gfxinfo|surfaceflinger/.test(result.format)) return "";
  const field = selectField("Frame generation", GENERATION, run.read.frameGeneration ?? "", (value) => {
    Object.assign(run.read, { frameGeneration: value || null });
    editor.changed();
  });
  field.className = "choice";
  return field;
}

/** The diagnosis of a run in a study, whose plot can trim the run. @param {Editor} editor @param {PostTools} post @param {(trace: Trace) => void} onWholeRun */
export function createRunDiagnosis(editor, post, onWholeRun) {
  /** @type {PlannedRun | undefined} */
  let shown;
  const offer = el("div");
  const view = createDiagnosisView({ onDraw, onFound: post.offerNames });
  view.plotElement.append(offer);

  /** @param {Trace} trace @param {number[] | null} range */
  function onDraw(trace, range) {
    if (!range) onWholeRun(trace);
    offer.replaceChildren(
      range && editor.editable && !editor.isOneLog ? button("Trim to this view", () => trim(range), "button trim") : "",
    );
  }

  /** @param {number[]} range */
  function trim(range) {
    const [startSeconds, endSeconds] = range.map((seconds) => Math.max(0, Number(seconds.toFixed(2))));
    if (!shown || endSeconds <= startSeconds) return;
    const { scene } = shown;
    editor.undoably(`Trimmed ${editor.nameOf(shown)} to ${startSeconds}–${endSeconds} s.`, () => {
      Object.assign(scene, { startSeconds, endSeconds });
    });
    offer.replaceChildren();
    view.zoom(null);
  }

  /** @param {PlannedRun} run */
  function show(run) {
    if (run !== shown) offer.replaceChildren();
    shown = run;
    keepingPlace(view.tools, () =>
      view.tools.replaceChildren(editor.isOneLog ? post.element : "", generationChoice(editor, run)),
    );
    view.show({
      version: JSON.stringify([run.file, run.index, run.read]),
      caption: editor.isOneLog ? editor.title : `${editor.title} · ${editor.nameOf(run)}`,
      layers: editor.isOneLog ? [] : [TRIM_LAYER],
      warnings: (editor.resultOf(run)?.warnings ?? []).filter(
        ({ code }) => !(editor.isOneLog && ON_TRIMMING.has(code)),
      ),
      loadDiagnosis: () => editor.askAbout(run, (address) => fetchDiagnosis(editor.id, address)),
      load: (query) => editor.askAbout(run, (address) => fetchTrace(editor.id, address, query)),
    });
  }
  return { element: view.element, show };
}

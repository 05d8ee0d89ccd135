/** @import { Diagnosis, Spike, Trace, Warning } from "../lib/types.js" */
/** @import { Layer, PlottedRun } from "../lib/frame-plot.js" */
/** @import { Range } from "../lib/zoom.js" */
import { drawAll } from "../findings/document.js";
import { button, el } from "../lib/dom.js";
import { keepingPlace, notices } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { createFramePlot } from "../lib/frame-plot.js";
import { diagnosisLayers } from "./layers.js";
import { createSensorPlots, SENSOR_KEYS } from "./sensor-plots.js";
import { createSpikeList } from "./spike-list.js";

const FRAMES_BESIDE_SPIKE = 15;

/**
 * @typedef {object} Diagnosable
 * @property {string} version changes whenever its frames do
 * @property {Warning[]} warnings
 * @property {() => Promise<Diagnosis | undefined>} loadDiagnosis
 *
 * @typedef {PlottedRun & Diagnosable} DiagnosedRun
 */

/**
 * Why a run stutters: the answer, then the frames, spikes, threads and sensors on one time axis, then the other findings.
 *
 * @param {{onDraw?: (trace: Trace, zoomed: Range | null) => void, onFound?: (found: Diagnosis) => void}} listener
 */
export function createDiagnosisView({ onDraw, onFound }) {
  /** @type {DiagnosedRun | undefined} */
  let run;
  /** @type {Diagnosis | undefined} */
  let diagnosis;
  /** @type {Layer[]} */
  let layers = [];
  /** @type {Spike | undefined} */
  let chosen;
  let requests = 0;

  const findings = el("div", { class: "findings-text" });
  const tools = el("div", { class: "answer-tools" });
  const further = el("div", { class: "further-text" });
  const spikes = el("div", { class: "spikes" });
  const plot = createFramePlot(SENSOR_KEYS, (trace, zoomed) => {
    sensors.draw(trace, zoomed ?? [0, trace.durationSeconds], diagnosis?.sensors ?? []);
    onDraw?.(trace, zoomed);
  });
  const sensors = createSensorPlots(plot.zoom, plot.cursorGroup);

  /** @param {Spike} spike */
  function zoomTo(spike) {
    chosen = spike;
    const reachSeconds = Math.max(FRAMES_BESIDE_SPIKE * spike.evidence.usualMs, spike.ms) / 1000;
    plot.zoom([spike.atSeconds - spike.ms / 1000 - reachSeconds, spike.atSeconds + reachSeconds]);
  }

  function refresh() {
    if (!run) return;
    if (diagnosis) {
      const [summary, ...rest] = drawAll(diagnosis.document);
      const facts = rest.filter((block) => block.matches(".facts"));
      const unsaid = notices(run.warnings.filter(({ message }) => !diagnosis?.summary.includes(message)));
      keepingPlace(findings, () =>
        findings.replaceChildren(el("div", { class: "answer" }, summary, tools), ...facts, ...unsaid),
      );
      keepingPlace(further, () => further.replaceChildren(...rest.filter((block) => !facts.includes(block))));
    }
    plot.show({ ...run, layers: [...run.layers, ...layers] });
  }

  /** @param {Diagnosis} found */
  function keep(found) {
    const list = createSpikeList(found, zoomTo);
    diagnosis = found;
    layers = diagnosisLayers(found, () => chosen, list.choose);
    onFound?.(found);
    spikes.replaceChildren(...list.parts);
  }

  /** The plot is worth showing even if the diagnosis fails. */
  async function load() {
    const request = ++requests;
    findings.replaceChildren(el("p", { class: "summary note", role: "status" }, "Reading the run…"));
    try {
      const found = await run?.loadDiagnosis();
      if (request !== requests || !found) return;
      keep(found);
    } catch (error) {
      if (request !== requests) return;
      const text = `The diagnosis was not loaded. ${format.reason(error)} `;
      findings.replaceChildren(
        el("p", { class: "warning", role: "status" }, text, button("Try again", load)),
        tools,
        ...notices(run?.warnings ?? []),
      );
    }
    refresh();
  }

  function clear() {
    requests++;
    [run, diagnosis, chosen, layers] = [undefined, undefined, undefined, []];
    plot.clear();
    sensors.clear();
    spikes.replaceChildren();
    further.replaceChildren();
  }

  return {
    element: el(
      "div",
      { class: "diagnosis" },
      findings,
      el("div", { class: "time-axis" }, plot.element, spikes, sensors.element),
      further,
    ),
    /** For what stands under the answer. */
    tools,
    plotElement: plot.element,
    zoom: plot.zoom,
    clear,
    /** @param {DiagnosedRun} shown */
    show(shown) {
      if (shown.version !== run?.version) clear();
      run = shown;
      if (diagnosis) refresh();
      else load();
    },
  };
}

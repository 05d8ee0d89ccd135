/** @import { Diagnosis, Spike, Trace, Warning } from "../lib/types.js" */
/** @import { Layer, PlottedRun } from "../lib/frame-plot.js" */
/** @import { Range } from "../lib/zoom.js" */
import { drawAll } from "../findings/document.js";
import { button, el } from "../lib/dom.js";
import { notices } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { createFramePlot } from "../lib/frame-plot.js";
import { limitBand, spikeMarks } from "./layers.js";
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
 * Why a run stutters: the findings, and under them the frames, limit, spikes and sensors on one time axis.
 *
 * @param {(trace: Trace, zoomed: Range | null) => void} [onDraw]
 */
export function createDiagnosisView(onDraw) {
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
      const wasUnfolded = findings.querySelector("details")?.open;
      const [summary, ...rest] = drawAll(diagnosis.document);
      findings.replaceChildren(summary, ...rest.splice(0, 1), ...notices(run.warnings), ...rest);
      findings.querySelector("details")?.toggleAttribute("open", Boolean(wasUnfolded));
    }
    plot.show({ ...run, layers: [...run.layers, ...layers] });
  }

  /** @param {Diagnosis} found */
  function keep(found) {
    const list = createSpikeList(found, zoomTo);
    const hasLimit = found.limitSpans.some(({ limit }) => limit !== "unknown");
    diagnosis = found;
    layers = [...(hasLimit ? [limitBand(found)] : []), spikeMarks(found.spikes ?? [], () => chosen, list.choose)];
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
  }

  return {
    element: el(
      "div",
      { class: "diagnosis" },
      findings,
      el("div", { class: "time-axis" }, plot.element, spikes, sensors.element),
    ),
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

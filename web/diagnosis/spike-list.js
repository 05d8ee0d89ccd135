/** @import { Diagnosis, Spike } from "../lib/types.js" */
import { cardHead, el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { sum } from "../lib/numbers.js";
import { swatch } from "../lib/plot-card.js";
import { causeLabel } from "./symbols.js";

/** @type {[key: "cpuExtraMs" | "waitExtraMs" | "gpuExtraMs" | "shaderCompileMs", name: string, colour: string][]} */
const EXTRAS = [
  ["cpuExtraMs", "Outside Present", "cpu"],
  ["waitExtraMs", "Inside Present", "wait"],
  ["gpuExtraMs", "GPU, just before", "gpu"],
  ["shaderCompileMs", "Compiling shaders", "cpu"],
];

/** The diagnosis's sentence on a spike, and a bar for each time that it rests on. @param {Spike} spike */
function evidenceOf({ frame, ms, section, evidence }) {
  const extras = EXTRAS.flatMap(([key, name, colour]) => {
    const extraMs = evidence[key];
    return extraMs === null ? [] : [{ name, colour, extraMs }];
  });
  const bars = [{ name: "The whole frame", colour: "steady", extraMs: ms - evidence.usualMs }, ...extras];
  const longestMs = Math.max(...bars.map((bar) => bar.extraMs));
  const rows = bars.map(({ name, colour, extraMs }) => {
    const bar = swatch(colour);
    bar.style.width = `${(100 * Math.max(0, extraMs)) / longestMs}%`;
    const amount = `${extraMs <= -0.05 ? "−" : "+"}${format.decimal(Math.abs(extraMs))} ms`;
    return el("div", {}, el("dt", {}, name), el("dd", {}, bar), el("dd", { class: "numeric" }, amount));
  });
  const usual = `Frame ${format.count(frame + 1)}${section ? `, in “${section}”` : ""}. Those around it took ${format.decimal(evidence.usualMs)} ms.`;
  return [el("p", {}, evidence.text), extras.length ? el("dl", {}, ...rows) : "", el("p", { class: "note" }, usual)];
}

/**
 * The spikes, longest first. They are radio buttons, so the list is one stop for Tab and the arrow keys move in it.
 *
 * @param {Diagnosis} diagnosis @param {(spike: Spike) => void} onChoose
 */
export function createSpikeList({ spikes, spikeCounts }, onChoose) {
  const listed = [...(spikes ?? [])].sort((a, b) => b.ms - a.ms);
  const all = sum(Object.values(spikeCounts ?? {}));
  const evidence = el("div", { class: "evidence", id: "spike-evidence" });
  const rows = listed.map((spike) => {
    const input = el("input", { type: "radio", name: "spike", class: "visually-hidden" });
    // Unlike change, this also brings the plot back to the spike that is already chosen.
    input.addEventListener("click", () => choose(spike));
    const label = el(
      "label",
      {},
      input,
      el("b", { class: "numeric" }, `${format.decimal(spike.ms)} ms`),
      el("span", { class: "cause" }, ...causeLabel(spike)),
      el("span", { class: "numeric note" }, `${spike.atSeconds.toFixed(1)} s`),
    );
    return { input, element: el("div", { class: "spike" }, label) };
  });
  const list = el(
    "div",
    { class: "spike-rows", role: "radiogroup", "aria-label": "Spikes" },
    ...rows.map((row) => row.element),
  );

  /** @param {Spike} spike */
  function choose(spike) {
    const { input, element } = rows[listed.indexOf(spike)];
    list.querySelector("[aria-describedby]")?.removeAttribute("aria-describedby");
    input.setAttribute("aria-describedby", evidence.id);
    input.checked = true;
    evidence.replaceChildren(...evidenceOf(spike));
    element.append(evidence);
    // Only the list scrolls, since the page would take the plot out of sight.
    const { offsetTop, offsetHeight } = element;
    list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight));
    onChoose(spike);
  }

  const which =
    all > listed.length ? `The ${format.count(listed.length)} longest of ${format.count(all)}` : "Longest first";
  const head = cardHead("Spikes", el("p", { class: "note" }, `${which}. Choose one to zoom.`));
  return { parts: listed.length ? [head, list] : [], choose };
}

/** @import { Changes, FigureChange } from "../lib/types.js" */
import { el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { change, verdictOf } from "./wording.js";

const MOST_NEW_SPIKES = 3;

/** What changed besides the frame rate. @param {Changes} changes */
export function changesOf({ limit, figures, newSpikes, notes }) {
  const recurring = newSpikes.filter(({ inRuns, ofRuns }) => inRuns > 1 && 2 * inRuns > ofRuns);
  const sentences = [...(limit ? [limit.message] : []), ...recurring.slice(0, MOST_NEW_SPIKES).map(newSpike), ...notes];
  if (!figures.length && !sentences.length) return "";
  return el(
    "div",
    { class: "changes" },
    el("h3", {}, "Besides the frame rate"),
    el("dl", {}, ...figures.map(row)),
    sentences.length ? el("ul", { class: "note" }, ...sentences.map((sentence) => el("li", {}, sentence))) : "",
  );
}

/** @param {FigureChange} figure */
function row({ figure, label, baseline, candidate, inPercent, change: amount, interval, verdict }) {
  /** @param {number} value */
  const signed = (value) => (inPercent ? change(value) : change(value).replace("%", ""));
  /** @param {number} value */
  const digits = (value) => (value > 0 && value < 10 ? value.toPrecision(3) : format.decimal(value));
  const range = interval ? ` (${signed(interval[0])} to ${signed(interval[1])})` : "";
  return el(
    "div",
    { "data-change": figure },
    el("dt", {}, label),
    el("dd", { class: `word ${verdict}` }, verdictOf({ verdict, changePercent: amount })),
    el(
      "dd",
      { class: "note" },
      el("span", {}, `${digits(baseline)} → ${digits(candidate)}`),
      el("span", {}, signed(amount), range),
    ),
  );
}

/** @param {Changes["newSpikes"][number]} found */
const newSpike = ({ run, spike, inRuns, ofRuns }) =>
  `A new spike in ${inRuns} of ${ofRuns} runs, at worst ${format.count(spike.ms)} ms at ${spike.atSeconds.toFixed(1)} s ` +
  `of ${run}. ${spike.cause === "unknown" ? "" : spike.evidence.text}`;

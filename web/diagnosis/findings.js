/** @import { Diagnosis, Limit } from "../lib/types.js" */
import { el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { sum } from "../lib/numbers.js";
import { swatch } from "../lib/plot-card.js";
import { LIMITS, limitName } from "./symbols.js";

const UNFOLDED_FINDINGS = 4;

/**
 * What is read first: the summary, a few figures, the log's warnings, and the findings that add to all those.
 *
 * @param {Diagnosis} diagnosis @param {{message: string}[]} warnings @param {string[][]} moreFacts name, value and unit
 */
export function findingsOf(diagnosis, warnings, moreFacts) {
  const { summary, findings } = diagnosis;
  const said = [summary, ...warnings.map(({ message }) => message)];
  /** @param {string} text */
  const isNew = (text) => !said.some((each) => each.includes(text));
  // Where no spike has a cause, the summary already says so in other words.
  const restated = Object.keys(diagnosis.spikeCounts ?? {}).length === 1 && "unexplained-spikes";
  // Advice makes no sense without its finding, so that is repeated above it if need be.
  const items = findings.flatMap(({ code, message, advice }) => {
    const newAdvice = advice && isNew(advice) ? el("p", { class: "advice" }, advice) : "";
    return newAdvice || (code !== restated && isNew(message)) ? [el("li", {}, el("p", {}, message), newAdvice)] : [];
  });
  const folded = items.length > UNFOLDED_FINDINGS + 1 ? items.splice(UNFOLDED_FINDINGS) : [];
  const sentences = summary.split(/(?<=\.) /).map((sentence) => {
    const isAdvice = findings.some(({ advice }) => advice?.includes(sentence));
    return el("span", { class: isAdvice ? "advice" : "" }, `${sentence} `);
  });
  return [
    el("p", { class: "summary" }, ...sentences),
    el("dl", { class: "facts" }, ...factsOf(diagnosis, moreFacts)),
    ...warnings.map(({ message }) => el("p", { class: "notice" }, message)),
    items.length ? el("ul", { class: "further", "aria-label": "Findings" }, ...items) : "",
    folded.length
      ? el(
          "details",
          {},
          el("summary", {}, `${folded.length} more findings`),
          el("ul", { class: "further" }, ...folded),
        )
      : "",
  ];
}

/** As a percentage that is never rounded to none or to all. @param {number} part of 1 */
function shareText(part) {
  if (part > 0 && part < 0.01) return "<1%";
  return part > 0.99 && part < 1 ? ">99%" : format.percent(part);
}

/** @param {string} name @param {string} value @param {string} [unit] */
const fact = (name, value, unit = "") =>
  el("div", {}, el("dt", {}, name), el("dd", {}, value, el("small", {}, ` ${unit}`)));

/** @param {Diagnosis} diagnosis @param {string[][]} more */
function factsOf(diagnosis, more) {
  const { averageFps, spikeCounts, limit, latencies, framesPerJoule, droppedShare, generatedShare } = diagnosis;
  const spikes = sum(Object.values(spikeCounts ?? {}));
  return [
    averageFps === null ? "" : fact("Average", format.decimal(averageFps), "FPS"),
    ...more.map(([name, value, unit]) => fact(name, value, unit)),
    spikeCounts ? fact("Spikes", format.count(spikes)) : "",
    ...latencies.map(({ label, medianMs }) => fact(label, format.decimal(medianMs), "ms median")),
    framesPerJoule === null ? "" : fact("Frames a joule", framesPerJoule.toPrecision(3), "(GPU)"),
    droppedShare ? fact("Dropped", shareText(droppedShare)) : "",
    generatedShare ? fact("Generated", shareText(generatedShare)) : "",
    limit && limit.unknown !== 1 ? limitShares(diagnosis) : "",
  ];
}

/** It is also the legend of the band under the plot. @param {Diagnosis} diagnosis */
function limitShares({ limit: shareByLimit, limitSpans }) {
  const shares = Object.entries(shareByLimit ?? {}).map(([key, share]) => {
    const limit = /** @type {Limit} */ (key);
    /** @param {boolean} certain */
    const seconds = (certain) =>
      sum(
        limitSpans.map((span) =>
          span.limit === limit && span.certain === certain ? span.endSeconds - span.startSeconds : 0,
        ),
      );
    return { name: limitName({ limit, certain: seconds(true) > seconds(false) }), colour: LIMITS[limit].colour, share };
  });
  const parts = shares.map(({ colour, share }) => {
    const part = swatch(colour);
    part.style.flex = `${share}`;
    return part;
  });
  const names = shares.map(({ name, colour, share }) => el("span", {}, swatch(colour), `${name}: ${shareText(share)}`));
  return el(
    "div",
    { class: "limit-shares" },
    el("dt", {}, "Limit, by share of the frames"),
    el("dd", {}, el("p", { class: "shares" }, ...parts), el("p", { class: "legend" }, ...names)),
  );
}

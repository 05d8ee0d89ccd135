/** @import { RecentDiagnosis, Spike } from "../lib/types.js" */
import { causeLabel, limitKey } from "../diagnosis/symbols.js";
import { LIMITS } from "../findings/terms.js";
import { el, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { swatch } from "../lib/plot-card.js";
import { WINDOW_SECONDS } from "./watch.js";

/** @param {Spike} spike */
const spikeItem = (spike) =>
  el(
    "li",
    {},
    el("b", { class: "numeric" }, `${format.decimal(spike.ms)} ms`),
    el("span", { class: "cause" }, ...causeLabel(spike)),
    el("span", { class: "numeric note" }, format.clock(spike.atSeconds)),
  );

/**
 * The limit, the latest spikes and the answer for a run that is still streaming.
 *
 * @param {HTMLElement} root @param {Node} action
 * @returns {(diagnosis: RecentDiagnosis | null | undefined) => void}
 */
export function createLiveDiagnosis(root, action) {
  const limit = el("p", { class: "live-limit" });
  const limitNote = el("p", { class: "note" });
  const count = el("p", { class: "note" });
  const spikes = el("ol", { class: "live-spikes" });
  const summary = el("p", { class: "live-summary" });
  let shown = "";
  root.replaceChildren(
    el("div", {}, el("h2", {}, "Limit now"), limit, limitNote, action),
    el("div", {}, el("div", { class: "offer" }, el("h2", {}, "Latest spikes"), count), spikes),
    summary,
  );

  return (diagnosis) => {
    if (JSON.stringify(diagnosis ?? null) === shown) return;
    shown = JSON.stringify(diagnosis ?? null);
    if (!diagnosis) return setText(limitNote, "Waiting for frames.");
    limit.replaceChildren(swatch(limitKey(diagnosis).colour), limitKey(diagnosis).name);
    setText(summary, diagnosis.summary);
    setText(limitNote, LIMITS[diagnosis.limit].meaning);
    setText(
      count,
      `${diagnosis.spikeCount ? format.count(diagnosis.spikeCount) : "None"} in the last ${WINDOW_SECONDS} seconds`,
    );
    spikes.replaceChildren(...diagnosis.spikes.map(spikeItem).reverse());
  };
}

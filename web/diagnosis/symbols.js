/** @import { Spike } from "../lib/types.js" */
import { CAUSES, LIMITS } from "../findings/terms.js";
import { el } from "../lib/dom.js";
import { swatch } from "../lib/plot-card.js";

/** @param {{limit: string, certain: boolean}} judged */
export const limitKey = ({ limit, certain }) => LIMITS[limit][certain ? "certain" : "probable"];

/** A newer node of a cluster may name a cause that this one lacks. @param {Pick<Spike, "cause" | "certain">} spike */
export const causeKey = ({ cause, certain }) => (CAUSES[cause] ?? CAUSES.unknown)[certain ? "certain" : "probable"];

/** @param {Pick<Spike, "cause" | "certain" | "culprit" | "section">} spike */
export function causeLabel(spike) {
  const { name, colour, symbol } = causeKey(spike);
  const where = [spike.culprit, spike.section && `in ${spike.section}`].filter(Boolean).join(", ");
  const culprit = where ? el("small", { class: "culprit" }, where) : "";
  return [swatch(colour, symbol), el("span", {}, name, culprit)];
}

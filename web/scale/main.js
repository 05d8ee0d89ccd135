import "../lib/contribute.js";
import { measurementsPath } from "../lib/api.js";
import { distributionChart } from "../lib/distribution.js";
import { byId, cardHead, el, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { numberTable } from "../lib/table.js";
import { fetchScales } from "../population/scales.js";
import { PARTS } from "../population/score.js";
import { isShort } from "../population/workload.js";

/** @param {import("../lib/types.js").Population} scale */
function populationCard(scale) {
  const { type, devices, basis, minDevices, estimate, workload } = scale;
  const tiers =
    basis === "population"
      ? `Tiers come from the rank among these ${type}s.`
      : `Until there are ${minDevices}, tiers come from an estimate: a strong ${type} scores ${format.count(estimate)}.`;
  const csv = { class: "button", href: measurementsPath(type, workload), download: `frametail-${type}s.csv` };
  return el(
    "section",
    { class: "card population", id: type },
    cardHead(`${format.capitalized(type)}s`, el("span", { class: "note" }, format.devices(devices))),
    devices ? distributionChart(scale) : el("p", { class: "placeholder" }, `Empty: no ${type} has been added yet.`),
    el("div", { class: "foot" }, el("p", { class: "note" }, tiers), devices ? el("a", csv, "Download CSV") : ""),
  );
}

/** @param {import("../lib/types.js").Population[]} scales */
function show(scales) {
  const { yardstick, tiers } = scales[0];
  byId("populations").append(...scales.map(populationCard));
  const parts = PARTS.map(({ name, field, points, show }) => [name, show(yardstick[field]), `${points}`]);
  byId("yardstick").append(numberTable(["Part", "Estimated yardstick", "Points"], parts, { class: "ranges" }));
  const ranges = tiers.map(({ name, minEstimatePercent, minPercentile }, i) =>
    i < tiers.length - 1
      ? [name, `from ${minEstimatePercent}%`, `from ${minPercentile}`]
      : [name, "anything lower", "anything lower"],
  );
  byId("tiers").append(
    numberTable(["Tier", "Share of the type’s estimate", "Percentile in the type"], ranges, { class: "ranges" }),
  );
}

byId("short").hidden = !isShort;
fetchScales().then(show, (error) => {
  byId("problem").hidden = false;
  setText(byId("problem"), `The scale could not be loaded. ${format.reason(error)}`);
});

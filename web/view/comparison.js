/** @import { Selection, View } from "./types.js" */
/** @import { Loader } from "./loader.js" */

import { drawRoles } from "../findings/document.js";
import { counted } from "../findings/wording.js";
import { byId } from "../lib/dom.js";
import { fieldRow, keepingPlace, note, selectField } from "../lib/fields.js";
import { changeView, readView } from "./address.js";
import { ask } from "./api.js";
import { gapsNotice } from "./gaps.js";
import { largeRunsNotice } from "./large-runs.js";
import { valueName } from "./pools.js";

/**
 * Picks two different tag values. By default, the newest is compared with the one before it.
 *
 * @param {string[]} values newest first @param {View} view
 */
function sidesOf(values, view) {
  const candidate = values.find((value) => value === view.candidate) ?? values[values[0] === view.baseline ? 1 : 0];
  const others = values.filter((value) => value !== candidate);
  const baseline =
    others.find((value) => value === view.baseline) ?? values[values.indexOf(candidate) + 1] ?? others[0];
  return { candidate, baseline };
}

/**
 * @param {Loader} loader @param {Selection} selection @param {string} by @param {string[]} values newest first
 * @param {() => void} onDeleted
 */
export function showComparison(loader, selection, by, values, onDeleted) {
  byId("comparison").hidden = values.length < 2;
  if (values.length < 2) return;

  const view = readView();
  const { candidate, baseline } = sidesOf(values, view);
  const choices = values.map((value) => [value, valueName(value)]);
  /** @param {Partial<View>} change */
  const choose = (change) => {
    const chosen = { baseline, candidate, ...change };
    const swapped = { baseline: candidate, candidate: baseline };
    changeView({ by, ...(chosen.baseline === chosen.candidate ? swapped : chosen) });
    showComparison(loader, selection, by, values, onDeleted);
  };
  const fields = fieldRow(
    selectField("Candidate", choices, candidate, (candidate) => choose({ candidate })),
    selectField("Baseline", choices, baseline, (baseline) => choose({ baseline })),
  );
  keepingPlace(byId("sides"), () => byId("sides").replaceChildren(fields));

  loader.load(async (signal) => {
    const answer = await ask(
      "comparison",
      { ...selection, by, baseline, candidate, low: view.low, verdictsOnly: "true" },
      signal,
    );
    const { document, method } = answer;
    keepingPlace(byId("sides-verdict"), () =>
      byId("sides-verdict").replaceChildren(
        largeRunsNotice(answer.tooLarge, onDeleted),
        gapsNotice(
          [answer.candidate, answer.baseline].map(({ value, gaps = null }) => ({
            name: valueName(value),
            stats: { gaps },
          })),
        ),
        ...drawRoles(document, "comparison"),
        note(
          `${counted(answer.candidate.runs, "run")} against ${counted(answer.baseline.runs, "run")}, without the ` +
            `first ${method.skipSeconds} seconds of each. Different devices on the two sides can make a difference ` +
            "too: filter by a tag to compare like with like.",
        ),
      ),
    );
  });
}

/** @import { Pool, Selection, View } from "./types.js" */
/** @import { Loader } from "./loader.js" */
import { fieldRow, keepingPlace, note, selectField } from "../lab/fields.js";
import { comparison } from "../lab/verdicts.js";
import { counted } from "../lab/wording.js";
import { byId } from "../lib/dom.js";
import { ask } from "./api.js";
import { valueName } from "./pools.js";
import { changeView, readView } from "./view.js";

/**
 * Until the operator chooses, the newest value is held against the one before it.
 *
 * @param {Loader} loader @param {Selection} selection @param {string} by @param {Pool[]} pools
 */
export function showComparison(loader, selection, by, pools) {
  const values = pools.flatMap(({ value }) => value ?? []);
  byId("comparison").hidden = values.length < 2;
  if (values.length < 2) return;

  const view = readView();
  const candidate = values.find((value) => value === view.candidate) ?? values[0];
  const baseline = values.find((value) => value === view.baseline) ?? values[candidate === values[0] ? 1 : 0];
  const choices = values.map((value) => [value, valueName(value)]);
  /** @param {Partial<View>} change */
  const choose = (change) => {
    changeView({ by, baseline, candidate, ...change });
    showComparison(loader, selection, by, pools);
  };
  const fields = fieldRow(
    selectField("Candidate", choices, candidate, (candidate) => choose({ candidate })),
    selectField("Baseline", choices, baseline, (baseline) => choose({ baseline })),
  );
  keepingPlace(byId("sides"), () => byId("sides").replaceChildren(fields));

  loader.load(async (signal) => {
    const answer = await ask("comparison", { ...selection, by, baseline, candidate, low: view.low }, signal);
    const { figures, method } = answer;
    keepingPlace(byId("verdict"), () =>
      byId("verdict").replaceChildren(
        comparison({ baseline: valueName(baseline), candidate: valueName(candidate), figures }, method),
        note(
          `${counted(answer.candidate.runs, "run")} against ${counted(answer.baseline.runs, "run")}, without the ` +
            `first ${method.skipSeconds} seconds of each. Different devices on the two sides can make a difference ` +
            "too: filter by a tag to compare like with like.",
        ),
      ),
    );
  });
}

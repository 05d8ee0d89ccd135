/** @import { SuitePlan } from "../lib/types.js" */

import { LOWS } from "../findings/wording.js";
import { button, cardHead, el } from "../lib/dom.js";
import { facts, fieldRow, numberField, selectField, textField } from "../lib/fields.js";
import { naturalOrder } from "../upload/picked-files.js";

/** The first group's configuration is the baseline. @param {SuitePlan["groups"]} groups @param {string} baseline */
const ordered = (groups, baseline) =>
  [...groups].sort(
    (a, b) => Number(b.name === baseline) - Number(a.name === baseline) || naturalOrder.compare(a.name, b.name),
  );

/**
 * A change means reading every log again, so it waits for Apply.
 *
 * @param {HTMLElement} form @param {SuitePlan} plan @param {((plan: SuitePlan) => void) | null} save null for a reader
 */
export function showRules(form, plan, save) {
  const { method, groups } = plan;
  let baseline = groups[0].name;
  let { low } = method;
  if (!save) {
    const rules = [
      ["Baseline", baseline],
      ["1% low", LOWS.get(low) ?? low],
      ["Warm-up, s", `${method.skipSeconds}`],
      ["Tolerance, %", `${method.tolerancePercent}`],
    ];
    return form.replaceChildren(cardHead("Rules"), facts(rules));
  }
  const title = textField("Title", plan.title);
  const skip = numberField("Warm-up, s", method.skipSeconds, { min: 0 });
  const tolerance = numberField("Tolerance, %", method.tolerancePercent, { min: 0 });
  const names = [...new Set(groups.map(({ name }) => name))].map((name) => [name, name]);
  const swapped = groups.map((group) => ({ ...group, name: group.scene, scene: group.name }));
  form.replaceChildren(
    cardHead("Rules"),
    fieldRow(
      title.element,
      selectField("Baseline", names, baseline, (name) => {
        baseline = name;
      }),
      selectField("1% low", LOWS, low, (key) => {
        low = /** @type {typeof low} */ (key);
      }),
      skip.element,
      tolerance.element,
    ),
    el(
      "div",
      { class: "actions" },
      el("button", { class: "button primary" }, "Apply"),
      button("Swap scenes and configurations", () => save({ ...plan, groups: ordered(swapped, "") })),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    save({
      ...plan,
      title: title.input.value.trim(),
      method: { ...method, low, skipSeconds: skip.read() ?? 0, tolerancePercent: tolerance.read() ?? 0 },
      groups: ordered(groups, baseline),
    });
  };
}

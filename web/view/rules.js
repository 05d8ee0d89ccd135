/** @import { Method } from "../lib/types.js" */
import { LOWS } from "../findings/wording.js";
import { cardHead, el } from "../lib/dom.js";
import { facts, fieldRow, keepingPlace, numberField, selectField, textField } from "../lib/fields.js";

/** @typedef {Pick<Method, "low" | "skipSeconds" | "tolerancePercent"> & {title: string, baseline: string}} Rules */

/**
 * The rules that a view and a suite share. A change can mean reading frames again, so it waits for Apply.
 *
 * @param {HTMLElement} form @param {Rules} rules @param {string[]} columns
 * @param {((rules: Rules) => void) | null} save null for a reader
 * @param {{fields?: Node[], actions?: Node[]}} [more]
 */
export function showRules(form, rules, columns, save, { fields = [], actions = [] } = {}) {
  let { baseline, low } = rules;
  if (!save) {
    const shown = [
      ["Baseline", baseline],
      ["1% low", LOWS.get(low) ?? low],
      ["Warm-up, s", `${rules.skipSeconds}`],
      ["Tolerance, %", `${rules.tolerancePercent}`],
    ];
    return form.replaceChildren(cardHead("Rules"), facts(shown));
  }
  const title = textField("Title", rules.title);
  const skip = numberField("Warm-up, s", rules.skipSeconds, { min: 0 });
  const tolerance = numberField("Tolerance, %", rules.tolerancePercent, { min: 0 });
  const common = fieldRow(
    title.element,
    selectField(
      "Baseline",
      columns.map((name) => [name, name]),
      baseline,
      (name) => {
        baseline = name;
      },
    ),
    selectField("1% low", LOWS, low, (key) => {
      low = /** @type {typeof low} */ (key);
    }),
    skip.element,
    tolerance.element,
  );
  const buttons = el("div", { class: "actions" }, el("button", { class: "button primary" }, "Apply"), ...actions);
  keepingPlace(form, () => form.replaceChildren(cardHead("Rules"), common, ...fields, buttons));
  form.onsubmit = (event) => {
    event.preventDefault();
    save({
      title: title.input.value.trim(),
      baseline,
      low,
      skipSeconds: skip.read() ?? 0,
      tolerancePercent: tolerance.read() ?? 0,
    });
  };
}

/** @import { Method } from "../lib/types.js" */
/** @import { View } from "./editor.js" */

import { LOWS } from "../findings/wording.js";
import { bindFields, facts, fieldRow, numberField, selectField } from "../lib/fields.js";

const LOW_LABEL = "Definition of a low";

/** @type {{key: Exclude<keyof Method, "low">, label: string, min: number, blank?: string}[]} */
const RULES = [
  { key: "skipSeconds", label: "Warm-up to skip, s", min: 0 },
  { key: "outlierFactor", label: "Outlier, × the median", min: 1 },
  { key: "sceneSeconds", label: "Expected scene, s", min: 0, blank: "not set" },
  { key: "tolerancePercent", label: "Tolerance, %", min: 0 },
];

/** @type {View} */
export function rulesView(root, editor) {
  const { method } = editor.plan;
  if (!method) return () => {};
  /** @param {keyof Method} key @returns {(value: string | number | null) => void} */
  const set = (key) => (value) => {
    Object.assign(method, { [key]: value });
    editor.changed();
  };
  root.replaceChildren(
    editor.editable
      ? fieldRow(
          ...RULES.map((rule) => {
            const field = numberField(rule.label, method[rule.key], rule);
            bindFields([field], field.read, set(rule.key));
            return field.element;
          }),
          selectField(LOW_LABEL, LOWS, method.low, set("low")),
        )
      : facts([
          ...RULES.map(({ key, label, blank }) => [label, `${method[key] ?? blank}`]),
          [LOW_LABEL, LOWS.get(method.low) ?? method.low],
        ]),
  );
  return () => {};
}

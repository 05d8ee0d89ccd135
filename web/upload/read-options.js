/** @import { ReadOptions } from "../lib/types.js" */
import { fieldRow, selectField, textField } from "../lib/fields.js";

/** @type {[key: keyof ReadOptions, label: string, choices?: string[]][]} */
const OPTIONS = [
  ["process", "Process"],
  ["timing", "Timing", ["presented", "displayed"]],
  ["column", "Column"],
  ["unit", "Unit", ["s", "ms", "us", "ns", "fps"]],
  ["values", "Values", ["intervals", "timestamps"]],
  ["decimal", "Decimal", ["point", "comma"]],
];

/** Fields for how a log is read. @param {ReadOptions} read changed in place @param {() => void} [onChange] */
export function readOptionFields(read, onChange) {
  return fieldRow(
    ...OPTIONS.map(([key, label, choices]) => {
      /** @param {string} value */
      const set = (value) => {
        read[key] = value || null;
        onChange?.();
      };
      if (choices) {
        return selectField(label, [["", "automatic"], ...choices.map((each) => [each, each])], read[key] ?? "", set);
      }
      // Half a name would be refused, so this waits until the user leaves the field.
      const { element, input } = textField(label, read[key], () => {});
      input.placeholder = "automatic";
      input.addEventListener("change", () => set(input.value.trim()));
      return element;
    }),
  );
}

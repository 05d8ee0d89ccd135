/** @import { Choice, ReadOptions } from "../lib/types.js" */
import { button, el } from "../lib/dom.js";
import { fold, note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { RequestError } from "../lib/request.js";
import { readOptionFields } from "./read-options.js";
import { isUnreadable } from "./send.js";

/** @typedef {{name: string, values: string[]}} Column */

/** @param {unknown} error @returns {Column[]} */
export const columnsOf = (error) => (error instanceof RequestError && error.problem.columns) || [];

/** @param {unknown} error @returns {Choice[]} */
export const choicesOf = (error) => (error instanceof RequestError && error.problem.choices) || [];

/**
 * Why a log was refused, and the ways to read it that the server offers.
 *
 * @param {unknown} error
 * @param {ReadOptions | null} read changed in place; null if the request read no log
 * @param {() => void} onChosen the user has picked a way, which is now in `read`
 */
export function refusalView(error, read, onChosen) {
  const reason = el("p", { class: "notice", role: "alert" }, format.reason(error));
  if (!read || !isUnreadable(error)) return [reason];

  /** @param {Choice} choice */
  const choiceButton = ({ label, options }) =>
    button(label, () => {
      Object.assign(read, options);
      onChosen();
    });
  const choices = choicesOf(error).map(choiceButton);
  const columns = columnsOf(error).map(({ name, values }) => {
    const element = choiceButton({ label: name, options: { column: name } });
    element.append(...values.map((value) => el("small", {}, value)));
    return element;
  });
  const fields = readOptionFields(read);
  return [
    reason,
    ...(columns.length
      ? [note("Click the column that holds each frame's time."), el("div", { class: "columns" }, ...columns)]
      : []),
    ...(choices.length ? [el("div", { class: "toolbar choices" }, ...choices)] : []),
    choices.length || columns.length ? fold("Other ways to read it", fields) : fields,
  ];
}

/** @import { Label, ViewQuestion } from "./types.js" */
import { button, el } from "./dom.js";
import { selectField } from "./fields.js";
import { query, request } from "./request.js";

export const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {string} project */
export const projectPath = (project) => `/api/v1/projects/${encodeURIComponent(project)}`;

/** @param {string} project @param {boolean} [unverified] @returns {Promise<Label[]>} */
export const fetchLabels = async (project, unverified = false) =>
  (await request(`${projectPath(project)}/labels?${query({ unverified: `${unverified}` })}`)).labels;

/** Its days are this browser's. @param {string} project @param {ViewQuestion} question @returns {Promise<string>} its page */
export async function createView(project, question) {
  const json = JSON.stringify({ timeZone: TIME_ZONE, ...question });
  return `/views/${(await request(`${projectPath(project)}/views`, { method: "POST", json })).id}`;
}

/**
 * A choice of one more label to filter by, and a button for each that takes it away again.
 *
 * @param {Label[]} labels @param {Record<string, string>} filter @param {(filter: Record<string, string>) => void} onChange
 */
export function labelFilter(labels, filter, onChange) {
  const field = selectField("Only runs with", [["", "Choose a label"]], "", (pair) =>
    onChange({ ...filter, ...Object.fromEntries([JSON.parse(pair)]) }),
  );
  const groups = labels.map(({ name, values }) =>
    el(
      "optgroup",
      { label: name },
      ...values.map((value) => el("option", { value: JSON.stringify([name, value]) }, value)),
    ),
  );
  field.querySelector("select")?.append(...groups);
  const chips = Object.entries(filter).map(([name, value]) =>
    filterChip(name, value, () =>
      onChange(Object.fromEntries(Object.entries(filter).filter(([other]) => other !== name))),
    ),
  );
  return { field, chips: el("div", { class: "actions" }, ...chips) };
}

/** @param {string} name @param {string} value @param {() => void} onRemove */
export function filterChip(name, value, onRemove) {
  const chip = button(`${name}=${value} ×`, onRemove, "button chip");
  chip.ariaLabel = `Remove the filter ${name}=${value}`;
  return chip;
}

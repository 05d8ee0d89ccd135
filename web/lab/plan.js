/** @import { Plan, PlannedGroup, PlannedRun, ReadOptions } from "../lib/types.js" */

/** @param {string} file @param {number} index @param {ReadOptions} read @returns {PlannedRun} */
export const newRun = (file, index = 0, read = {}) => ({
  file,
  index,
  read: { ...read },
  scene: { startSeconds: 0, endSeconds: null },
  validation: false,
  conditions: {},
});

/** Adds a group under a name that no other has. @param {Plan} plan @param {string} [wanted] */
export function addGroup({ groups }, wanted = "") {
  /** @param {number} i */
  const candidate = (i) => (wanted ? wanted + (i ? ` (${i + 1})` : "") : `Group ${i + 1}`);
  let tries = 0;
  while (groups.some(({ name }) => name === candidate(tries))) tries++;
  /** @type {PlannedGroup} */
  const group = { name: candidate(tries), conditions: {}, runs: [] };
  groups.push(group);
  return group;
}

/** @param {Plan} plan @param {PlannedRun} run */
export function removeRun(plan, run) {
  for (const group of plan.groups) group.runs = group.runs.filter((each) => each !== run);
}

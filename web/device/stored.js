import { createStore } from "../lib/storage.js";
import { PARTS } from "../population/score.js";
import { workload } from "../population/workload.js";

/** @typedef {import("./types.js").LastRun} LastRun */
/** @typedef {import("./types.js").ScoredRun} ScoredRun */
/** @typedef {{text: string, mayBeStored: boolean}} Submission */

/**
 * @template Value
 * @param {string} name @param {(value: any) => boolean} isValid @param {"sessionStorage"} [area]
 */
function record(name, isValid, area) {
  /** @type {ReturnType<typeof createStore<Value>>} */
  const store = createStore(`frametail.device.${workload.version}.`, isValid, area);
  return {
    get: () => store.get(name),
    /** @param {Value} value */
    set: (value) => store.set(name, value),
    remove: () => store.remove(name),
    /** @param {() => void} listener */
    onChange: (listener) => store.onChange((id) => id === name && listener()),
  };
}

/** @param {any} measurements */
const canBeScored = (measurements) => PARTS.every(({ field }) => measurements?.[field] > 0);

/** @type {ReturnType<typeof record<boolean>>} */
export const contributed = record("contributed", (value) => value === true);

/**
 * The key that stops a retry from counting twice. Every run reuses it until the server confirms one.
 *
 * @type {ReturnType<typeof record<Submission>>}
 */
export const submission = record("submission", (value) => typeof value?.text === "string");

/** @type {ReturnType<typeof record<string>>} */
export const chosenType = record("type", (value) => typeof value === "string");

/** @type {ReturnType<typeof record<LastRun>>} */
export const lastRun = record("last", (run) => canBeScored(run?.measurements));

/** The result that this tab shows. @type {ReturnType<typeof record<ScoredRun>>} */
export const shownRun = record("shown", (run) => canBeScored(run?.outcome?.result?.measurements), "sessionStorage");

/** A browser that cannot remember its contribution would add itself on every run. */
export function canRemember() {
  const probe = record("probe", () => true);
  const stored = probe.set(true);
  probe.remove();
  return stored;
}

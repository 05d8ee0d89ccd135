import { PARTS } from "./score.js";
import { workload } from "./workload.js";

/** @param {string} name */
const key = (name) => `frametail.device.${workload.version}.${name}`;

/** @param {string} name */
function read(name) {
  try {
    return JSON.parse(localStorage[key(name)]);
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {unknown} value @returns {boolean} false where storage is blocked or full */
function write(name, value) {
  try {
    localStorage.setItem(key(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const hasContributed = () => read("contributed") === true;
export const rememberContribution = () => write("contributed", true);

/** A browser that cannot remember its contribution would add itself on every run. */
export const mayContribute = () => !hasContributed() && write("contributed", false);

/** @returns {string | undefined} */
export const chosenType = () => read("type");
/** @param {string} type */
export const rememberType = (type) => write("type", type);

/** @returns {import("./types.js").LastRun | undefined} */
export function lastRun() {
  const run = read("last");
  return PARTS.every(({ field }) => run?.measurements?.[field] > 0) ? run : undefined;
}

/** @param {import("./types.js").LastRun} run */
export const rememberRun = (run) => write("last", run);

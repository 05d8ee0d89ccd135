/**
 * A run that this browser made. Its token, the right to delete it, is kept nowhere else.
 *
 * @typedef {object} OwnRun
 * @property {string} id
 * @property {string} token
 * @property {string} startedAt
 * @property {string} stress
 * @property {string} duration
 * @property {import("../sdk/types.js").Stats} [stats] absent until the run has finished
 */

// One key for each run, so that two tabs never overwrite each other's list.
const PREFIX = "frametail.run.";

/** Runs that storage refused, because it is blocked or full; they last as long as the page. @type {Map<string, OwnRun>} */
const unsaved = new Map();

/** @param {string} key @returns {OwnRun[]} */
function read(key) {
  try {
    const run = JSON.parse(localStorage[key]);
    return [run.id, run.token, run.startedAt, run.stress].every((field) => typeof field === "string") ? [run] : [];
  } catch {
    return [];
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** Newest first. */
export function ownRuns() {
  const stored = storedKeys().flatMap(read);
  return [...unsaved.values(), ...stored.filter((run) => !unsaved.has(run.id))].sort((a, b) =>
    b.startedAt.localeCompare(a.startedAt),
  );
}

/** @param {string} id @returns {OwnRun | undefined} */
export const ownRun = (id) => unsaved.get(id) ?? read(PREFIX + id)[0];

/** @param {OwnRun} run */
export function remember(run) {
  try {
    localStorage.setItem(PREFIX + run.id, JSON.stringify(run));
    unsaved.delete(run.id);
  } catch {
    unsaved.set(run.id, run);
  }
}

/** @param {string} id */
export function forget(id) {
  unsaved.delete(id);
  if (storedKeys().includes(PREFIX + id)) localStorage.removeItem(PREFIX + id);
}

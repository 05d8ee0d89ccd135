/**
 * @typedef {import("../sdk/types.js").Figures & {
 *   id: string,
 *   state: "streaming" | "interrupted" | "finished",
 *   label: string | null,
 *   tags: Record<string, string>,
 *   refreshHz: number | null,
 *   clockStepMs: number | null,
 *   startedAt: string,
 * }} Run
 * @typedef {Pick<Run, "state" | "stats" | "missedRefreshes" | "seconds"> & {
 *   recent: Pick<Run, "stats" | "missedRefreshes">,
 * }} Snapshot an event of the watch stream
 * @typedef {{name: string | null, startSeconds: number, stats: Run["stats"]}} Section
 * @typedef {{seconds: number, durationMs: number, script: string}} LongFrame
 */

/** @param {string} id */
const runPath = (id) => `/api/v1/runs/${encodeURIComponent(id)}`;

/** @param {string} id */
export const runPagePath = (id) => `/runs/${encodeURIComponent(id)}`;

/** @param {string} id */
export const intervalsPath = (id) => `${runPath(id)}/intervals.csv`;

/** @param {string} id */
export const watchPath = (id) => `${runPath(id)}/watch`;

export const streamUrl = () => `${location.origin.replace("http", "ws")}/api/v1/stream`;

/**
 * Throws an error that a page can show as it is.
 *
 * @param {string} path @param {RequestInit} [init]
 * @returns {Promise<Response | null>} null if the server has no such thing
 */
async function request(path, init) {
  const response = await fetch(path, init).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  if (response.status === 404) return null;
  throw new Error(await detailOf(response));
}

/** Why the server refused. @param {Response} response @returns {Promise<string>} */
export async function detailOf(response) {
  const problem = await response.json().catch(() => ({}));
  return problem.detail ?? `The server answered ${response.status}.`;
}

/** @param {string} id @returns {Promise<Run | null>} */
export async function fetchRun(id) {
  return (await request(runPath(id)))?.json() ?? null;
}

/** @param {string} id @returns {Promise<{sections: Section[], longFrames: LongFrame[]} | null>} */
export async function fetchSections(id) {
  return (await request(`${runPath(id)}/sections`))?.json() ?? null;
}

/** @param {string} id */
export async function fetchIntervalsMs(id) {
  const response = await request(intervalsPath(id));
  if (!response) throw new Error("The server no longer has this run.");
  return (await response.text()).trim().split("\n").slice(1).map(Number);
}

/** A run that is already gone counts as deleted. @param {string} id @param {string} token */
export async function deleteRun(id, token) {
  await request(runPath(id), { method: "DELETE", headers: { Authorization: `Bearer ${token}` } });
}

/** @param {string} type @param {number} workload */
export const measurementsPath = (type, workload) => `/api/v1/population/${type}/measurements.csv?workload=${workload}`;

/** @param {string} type @param {number} workload @returns {Promise<import("../device/types.js").Scale>} */
export async function fetchScale(type, workload) {
  const response = await request(`/api/v1/population/${type}?workload=${workload}`, {
    cache: "no-cache",
    signal: AbortSignal.timeout(15_000),
  });
  if (!response) throw new Error("The server has no scale for this test.");
  return response.json();
}

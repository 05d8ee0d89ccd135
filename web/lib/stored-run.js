/** @import { Percentiles, Sections, Trace } from "./types.js" */
// The requests that only a stored run's views make. They are apart from api.js to keep the pacing test's first load small.
import { runPath } from "./api.js";
import { nullIfMissing, query, request } from "./request.js";

/** @typedef {{from: number | null, to: number | null, points: number, channels: string[], tracks?: boolean}} TraceQuery */

/** @param {string} id */
export const watchPath = (id) => `${runPath(id)}/watch`;

/** @param {string} id @returns {Promise<Sections | null>} */
export const fetchSections = (id) => request(`${runPath(id)}/sections`).catch(nullIfMissing);

/** @param {string} id @param {TraceQuery} wanted @returns {Promise<Trace>} */
export const fetchRunTrace = (id, wanted) => request(`${runPath(id)}/trace?${query(wanted)}`);

/** @param {string} id @returns {Promise<import("./types.js").Diagnosis>} */
export const fetchRunDiagnosis = (id) => request(`${runPath(id)}/diagnosis`);

/** @param {string} id @returns {Promise<Percentiles>} */
export const fetchPercentiles = (id) => request(`${runPath(id)}/percentiles`);

/** @import { Run } from "./types.js" */
import { nullIfMissing, query, request } from "./request.js";

/**
 * The warning of a run that has only spot samples. The server adds them up as if they were frames, so the run's
 * duration, seconds and live diagnosis mean nothing.
 *
 * @param {Run} run
 */
export const spotSampleWarning = (run) => run.warnings?.find(({ code }) => code === "sampled");

/** @param {string} id */
export const runPath = (id) => `/api/v1/runs/${encodeURIComponent(id)}`;

/** @param {string} id */
export const runPagePath = (id) => `/runs/${encodeURIComponent(id)}`;

/** @param {string} id */
export const qrCodePath = (id) => `${runPagePath(id)}/qr.svg?${query({ origin: location.origin })}`;

/** @param {string} id */
export const recordingPath = (id) => `${runPath(id)}/recording.json`;

/** @param {string} id */
export const intervalsPath = (id) => `${runPath(id)}/intervals.csv`;

export const streamUrl = () => `${location.origin.replace("http", "ws")}/api/v1/stream`;

/** @param {string} id @returns {Promise<Run | null>} */
export const fetchRun = (id) => request(runPath(id)).catch(nullIfMissing);

/** A run that is already gone counts as deleted. @param {string} id @param {string} token */
export const deleteRun = (id, token) => request(runPath(id), { method: "DELETE", token }).catch(nullIfMissing);

/** @param {string} type @param {number} workload */
export const measurementsPath = (type, workload) => `/api/v1/population/${type}/measurements.csv?workload=${workload}`;

/** @param {string} type @param {number} workload @returns {Promise<import("./types.js").Population>} */
export const fetchScale = (type, workload) => request(`/api/v1/population/${type}?workload=${workload}`);

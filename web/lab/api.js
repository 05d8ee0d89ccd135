/** @import { Alignment, Imported, ReadOptions, Study, Trace } from "../lib/types.js" */
/** @import { TraceQuery } from "../lib/stored-run.js" */
import { ownRuns } from "../lib/own-runs.js";
import { nullIfMissing, query, request } from "../lib/request.js";
import { uploadFile } from "../upload/send.js";

const STUDIES = "/api/v1/studies";

/** @param {string} id */
export const studyPath = (id) => `${STUDIES}/${encodeURIComponent(id)}`;

/** @param {string} id */
export const studyPagePath = (id) => `/studies/${encodeURIComponent(id)}`;

/** @param {string} id @returns {Promise<Study>} */
export const fetchStudy = (id) => request(studyPath(id));

/** Shows which of a plan's stored runs are this browser's own, so that the study may keep them. @param {string} json */
function withTokens(json) {
  const tokens = ownRuns().flatMap(({ id, token }) => (json.includes(`run:${id}`) ? [token] : []));
  return tokens.length ? JSON.stringify({ ...JSON.parse(json), tokens }) : json;
}

/** @param {string} json the plan @returns {Promise<Study>} */
export const createStudy = (json) => request(STUDIES, { method: "POST", json: withTokens(json) });

/** @param {string} kind @returns {Promise<Study>} */
export const createExample = (kind) => request(`${STUDIES}/example?${query({ kind })}`, { method: "POST" });

/**
 * Fails with 412 if the stored study is no longer at this revision.
 *
 * @param {{id: string, revision: string}} study @param {string} token @param {string} json the plan
 * @returns {Promise<Study>}
 */
export const saveStudy = ({ id, revision }, token, json) =>
  request(studyPath(id), { method: "PUT", token, json: withTokens(json), headers: { "If-Match": `"${revision}"` } });

/** A study that is already gone counts as deleted. @param {string} id @param {string} token */
export const deleteStudy = (id, token) => request(studyPath(id), { method: "DELETE", token }).catch(nullIfMissing);

/** @param {string} id @param {string} run @param {TraceQuery} [wanted] @returns {Promise<Trace>} */
export const fetchTrace = (id, run, wanted) => request(`${studyPath(id)}/trace?${query({ run, ...wanted })}`);

/** @param {string} id @param {string} run @returns {Promise<import("../lib/types.js").Diagnosis>} */
export const fetchDiagnosis = (id, run) => request(`${studyPath(id)}/diagnosis?${query({ run })}`);

/** @param {string} id @param {string} first @param {string} second @returns {Promise<Alignment>} */
export const fetchAlignment = (id, first, second) => request(`${studyPath(id)}/alignment?${query({ first, second })}`);

/** @param {File} file @param {ReadOptions} read @param {(share: number) => void} onProgress @returns {Promise<Imported>} */
export const uploadLog = (file, read, onProgress) => uploadFile("/api/v1/captures", file, read, onProgress);

/** Which of these groups is the baseline, as "before" is beside "after". @param {string[]} names @returns {Promise<string>} */
export const fetchBaseline = async (names) =>
  (await request(`/api/v1/baseline?${new URLSearchParams(names.map((name) => ["name", name]))}`)).baseline;

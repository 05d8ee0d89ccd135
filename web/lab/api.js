/** @import { Alignment, Import, Plan, ReadOptions, Study, Trace } from "./types.js" */

const STUDIES = "/api/v1/studies";

/** Its message is fit to show. The status is 0 if no answer came. */
export class RequestError extends Error {
  /** @param {number} status @param {{detail?: string} | null} [problem] */
  constructor(status, problem) {
    super(problem?.detail ?? (status ? `The server answered ${status}.` : "The server cannot be reached."));
    this.status = status;
  }
}

/** Whether the same request may succeed later. @param {unknown} error */
export const isPassing = (error) =>
  !(error instanceof RequestError) || [0, 408, 429].includes(error.status) || error.status >= 500;

/** Whether a log arrived, and could not be read. @param {unknown} error */
export const isUnreadable = (error) => error instanceof RequestError && error.status === 422;

/** @param {string} path @param {string} [method] @param {{token?: string, plan?: Plan}} [sent] */
async function request(path, method = "GET", { token, plan } = {}) {
  const response = await fetch(path, {
    method,
    cache: "no-store",
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(plan && { "Content-Type": "application/json" }),
    },
    body: plan && JSON.stringify(plan),
    signal: AbortSignal.timeout(120_000),
  }).catch(() => {
    throw new RequestError(0);
  });
  if (!response.ok) throw new RequestError(response.status, await response.json().catch(() => null));
  return response.status === 204 ? null : response.json();
}

/** @param {Record<string, string | number | null>} values */
const query = (values) =>
  new URLSearchParams(Object.entries(values).flatMap(([key, value]) => (value === null ? [] : [[key, `${value}`]])));

/** @param {string} id */
export const studyPath = (id) => `${STUDIES}/${encodeURIComponent(id)}`;

/** @param {string} id */
export const studyPagePath = (id) => `/studies/${encodeURIComponent(id)}`;

/** @param {string} id @returns {Promise<Study>} */
export const fetchStudy = (id) => request(studyPath(id));

/** @param {Plan} plan @returns {Promise<Study>} */
export const createStudy = (plan) => request(STUDIES, "POST", { plan });

/** @returns {Promise<Study>} */
export const createExample = () => request(`${STUDIES}/example`, "POST");

/** @param {string} id @param {string} token @param {Plan} plan @returns {Promise<Study>} */
export const saveStudy = (id, token, plan) => request(studyPath(id), "PUT", { token, plan });

/** A study that is already gone counts as deleted. @param {string} id @param {string} token */
export const deleteStudy = (id, token) =>
  request(studyPath(id), "DELETE", { token }).catch((error) => {
    if (error.status !== 404) throw error;
  });

/** @param {string} id @param {string} run @param {{from: number, to: number} | null} range @returns {Promise<Trace>} */
export const fetchTrace = (id, run, range) => request(`${studyPath(id)}/trace?${query({ run, ...range })}`);

/** @param {string} id @param {string} first @param {string} second @returns {Promise<Alignment>} */
export const fetchAlignment = (id, first, second) => request(`${studyPath(id)}/alignment?${query({ first, second })}`);

/**
 * Uses XMLHttpRequest, because fetch tells nothing of an upload's progress.
 *
 * @param {File} file @param {ReadOptions} read @param {(share: number) => void} onProgress
 * @returns {Promise<Import>}
 */
export function uploadLog(file, read, onProgress) {
  return new Promise((resolve, reject) => {
    const upload = new XMLHttpRequest();
    upload.open("POST", `/api/v1/captures?${query({ name: file.name, ...read })}`);
    upload.setRequestHeader("Content-Type", "application/octet-stream");
    upload.responseType = "json";
    upload.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 1);
    upload.onloadend = () =>
      upload.status === 201 ? resolve(upload.response) : reject(new RequestError(upload.status, upload.response));
    upload.send(file);
  });
}

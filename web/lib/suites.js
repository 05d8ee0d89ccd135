/** @import { Suite, SuitePlan } from "./types.js" */
import { nullIfMissing, query, request } from "./request.js";
import { createStore } from "./storage.js";

export const SUITES = "/api/v1/suites";

/** @param {string} id */
export const suitePath = (id) => `${SUITES}/${encodeURIComponent(id)}`;

/** @param {string} id */
export const suitePagePath = (id) => `/suites/${encodeURIComponent(id)}`;

/** @typedef {{id: string, token: string, title: string, changedAt: string, skipped: string[]}} OwnSuite */

/** The suites that this browser made. Their tokens are kept nowhere else. @type {ReturnType<typeof createStore<OwnSuite>>} */
export const ownSuites = createStore(
  "frametail.suite.",
  ({ id, token, title, changedAt, skipped }) =>
    [id, token, title, changedAt].every((field) => typeof field === "string") && Array.isArray(skipped),
);

/** @param {string} id @returns {Promise<Suite>} */
export const fetchSuite = (id) => request(suitePath(id));

/** @param {object} plan @param {string | null} layout @returns {Promise<Suite>} */
export const createSuite = (plan, layout) =>
  request(`${SUITES}?${query({ layout })}`, { method: "POST", json: JSON.stringify(plan) });

/** Fails with 412 if another tab has changed it. @param {Suite} suite @param {string} token @param {SuitePlan} plan @returns {Promise<Suite>} */
export const saveSuite = ({ id, revision }, token, plan) =>
  request(suitePath(id), {
    method: "PUT",
    token,
    json: JSON.stringify(plan),
    headers: { "If-Match": `"${revision}"` },
  });

/** @param {string} id @param {string} token */
export const deleteSuite = (id, token) => request(suitePath(id), { method: "DELETE", token }).catch(nullIfMissing);

/** @import { Answers } from "./types.js" */
import { deleteRun } from "../lib/api.js";
import { hasStatus, query, request } from "../lib/request.js";
import { createStore } from "../lib/storage.js";

/** The server refused the token or the session. */
export class Locked extends Error {}

/** @type {ReturnType<typeof createStore<string>>} */
const tokens = createStore("frametail.", (token) => typeof token === "string", "sessionStorage");

export const hasToken = () => Boolean(tokens.get("operator"));

/** @param {string} text empty to forget it */
export const keepToken = (text) => (text ? tokens.set("operator", text) : tokens.remove("operator"));

/** @param {string} id */
export const deleteAnyRun = (id) => deleteRun(id, tokens.get("operator") ?? "");

/**
 * Throws an error that the page can show as it is.
 *
 * @template {keyof Answers} Route
 * @param {Route} route @param {Record<string, string>} parameters @param {AbortSignal} signal
 * @returns {Promise<Answers[Route]>}
 */
export const ask = (route, parameters, signal) =>
  request(`/api/v1/fleet/${route}?${query(parameters)}`, { token: tokens.get("operator"), signal }).catch((error) => {
    throw hasStatus(error, 401, 403, 404) ? new Locked(error.message) : error;
  });

/** @import { Answers } from "./types.js" */
import { detailOf } from "../lib/api.js";

const KEY = "frametail.operator";

/** The server does not take the token, or has none. */
export class Locked extends Error {}

let token = "";
try {
  token = sessionStorage.getItem(KEY) ?? "";
} catch {
  // Storage is blocked, so the token lasts as long as the page.
}

export const hasToken = () => token !== "";

/** @param {string} text empty to forget it */
export function keepToken(text) {
  token = text;
  try {
    if (text) sessionStorage.setItem(KEY, text);
    else sessionStorage.removeItem(KEY);
  } catch {
    // As above.
  }
}

/**
 * Throws an error that the page can show as it is.
 *
 * @template {keyof Answers} Route
 * @param {Route} route @param {Record<string, string>} parameters @param {AbortSignal} signal
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, parameters, signal) {
  const response = await fetch(`/api/v1/fleet/${route}?${new URLSearchParams(parameters)}`, {
    headers: { Authorization: `Bearer ${token}` },
    signal,
  }).catch(() => {
    throw new Error("The server did not answer. If there are very many runs, choose a shorter time.");
  });
  if (response.ok) return response.json();
  const detail = await detailOf(response);
  throw [401, 403, 404].includes(response.status) ? new Locked(detail) : new Error(detail);
}

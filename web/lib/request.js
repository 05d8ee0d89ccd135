/** A request may take long, so the server is asked this often whether it still answers at all. */
const CHECK_EVERY_MS = 3000;
const CHECK_TIMEOUT_MS = 4000;

export const UNREACHABLE = "The server cannot be reached.";
export const NOT_ANSWERING = "The server is not answering.";

/** Its message is fit to show. The status is 0 if no answer came, and the request may then have been carried out. */
export class RequestError extends Error {
  /** @param {number} status @param {Partial<import("./types.js").ResponseProblem["content"]["application/problem+json"]> | null} [problem] */
  constructor(status, problem) {
    super(problem?.detail ?? (status ? `The server answered ${status}.` : UNREACHABLE));
    this.status = status;
    this.problem = problem ?? {};
  }
}

/** @param {Response} response */
export const refusalOf = async (response) => new RequestError(response.status, await response.json().catch(() => null));

/** @param {unknown} error @param {...number} statuses */
export const hasStatus = (error, ...statuses) => error instanceof RequestError && statuses.includes(error.status);

/** Whether the same request may succeed later. @param {unknown} error */
export const isTemporary = (error) =>
  !(error instanceof RequestError) || hasStatus(error, 0, 408, 429) || error.status >= 500;

/** For `catch`: turns a 404 into null. @param {unknown} error */
export function nullIfMissing(error) {
  if (hasStatus(error, 404)) return null;
  throw error;
}

/**
 * Checks the server's health until stopped, and calls back once if it hangs. A refused connection is no hang: the
 * request itself reports that.
 *
 * @param {() => void} onHang
 * @returns {() => void} stops checking
 */
export function detectHang(onHang) {
  let stopped = false;
  let timer = setTimeout(check, CHECK_EVERY_MS);
  async function check() {
    const signal = AbortSignal.timeout(CHECK_TIMEOUT_MS);
    const hangs = await fetch("/health/live", { cache: "no-store", signal }).then(
      () => false,
      () => signal.aborted,
    );
    if (stopped) return;
    if (hangs) onHang();
    else timer = setTimeout(check, CHECK_EVERY_MS);
  }
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}

/** A query string without the values that are null. @param {Record<string, string | string[] | number | boolean | null>} values */
export const query = (values) =>
  new URLSearchParams(Object.entries(values).flatMap(([key, value]) => (value === null ? [] : [[key, `${value}`]])));

/**
 * @typedef {object} RequestOptions
 * @property {string} [method]
 * @property {string} [token]
 * @property {string} [json] the body
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 */

/**
 * Asks this site's server. Any failure is a RequestError.
 *
 * @param {string} path @param {RequestOptions} [options]
 * @returns {Promise<any>} the body: parsed if it is JSON, else as text
 */
export async function request(path, { method, token, json, headers, signal } = {}) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  let failure = UNREACHABLE;
  const stopChecking = detectHang(() => {
    failure = NOT_ANSWERING;
    abort();
  });
  try {
    const response = await fetch(path, {
      method,
      cache: "no-store",
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(json && { "Content-Type": "application/json" }),
        ...headers,
      },
      body: json,
      signal: controller.signal,
    });
    if (!response.ok) throw await refusalOf(response);
    return await (response.headers.get("Content-Type")?.includes("json") ? response.json() : response.text());
  } catch (error) {
    throw error instanceof RequestError ? error : new RequestError(0, { detail: failure });
  } finally {
    stopChecking();
    signal?.removeEventListener("abort", abort);
  }
}

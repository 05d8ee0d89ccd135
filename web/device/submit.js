import { fetchScale } from "../lib/api.js";
import { sendsNothing } from "../lib/contribute.js";
import * as format from "../lib/format.js";
import { isTemporary, NOT_ANSWERING, RequestError, request } from "../lib/request.js";
import { rate } from "../population/score.js";
import { workload } from "../population/workload.js";
import { measure } from "./measurements.js";
import { canRemember, contributed, submission } from "./stored.js";

/** @typedef {import("./types.js").Outcome} Outcome */
/** @typedef {import("../lib/types.js").Verdict} Result */
/** @typedef {import("../lib/types.js").Population} Scale */
/** @typedef {import("./types.js").Timings} Timings */

export const POWER_SAVING_BELOW_HZ = 40;
const RETRY_DELAYS_MS = [500, 1500];
/** For all tries together. The page can work the result out itself, so a longer wait gains little. */
const ANSWER_MS = 6000;

/** Plain HTTP has no crypto.randomUUID. */
const randomText = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join("-");

/** Whether the server refused the request before it stored anything. @param {unknown} error */
const isRefusal = (error) =>
  error instanceof RequestError &&
  (!isTemporary(error) || error.status === 429 || error.problem.code === "storage-full");

/**
 * Fails with the last try's error.
 *
 * @param {object} run
 * @param {() => void} onRefusedAtOnce called if it is certain that no try was stored
 * @returns {Promise<Result>}
 */
async function post(run, onRefusedAtOnce) {
  const signal = AbortSignal.timeout(ANSWER_MS);
  for (let retries = 0; ; retries++) {
    try {
      return await request("/api/v1/devices", { method: "POST", json: JSON.stringify(run), signal });
    } catch (error) {
      if (signal.aborted) throw new RequestError(0, { detail: NOT_ANSWERING });
      if (isRefusal(error) && retries === 0) onRefusedAtOnce();
      if (isRefusal(error) || retries === RETRY_DELAYS_MS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[retries]));
      if (sendsNothing()) throw error;
    }
  }
}

/** @param {Result} result */
function sharing({ contributed: isOnScale, addedEarlier, measurements }) {
  if (addedEarlier) return "Not added: an earlier run did arrive, so this browser is on the scale already.";
  if (isOnScale) return "Added to the public scale, with nothing that identifies you.";
  if (contributed.get()) return "This browser is on the scale already, so nothing more was added.";
  if (measurements.refreshHz < POWER_SAVING_BELOW_HZ) return "Not added, and a later run still can be.";
  return "Not added: this browser blocks the storage that keeps a device from counting twice.";
}

/** @param {Timings} timings @param {Scale} scale @returns {Outcome} */
export function scoreHere(timings, scale) {
  const result = rate(measure(timings, workload.passMs), scale);
  return { result, scale, sharing: "Worked out in this page. No measurement was sent." };
}

/** The page's own result for a run that the server has not confirmed. @param {Outcome} own @param {string} why */
export const unconfirmed = (own, why) => ({
  ...own,
  sharing: `${why} This page worked the result out itself.`,
  canSendAgain: true,
});

/**
 * Falls back on the page's own arithmetic if the server cannot take the run now, and fails if it finds it implausible.
 *
 * @param {Timings} timings @param {Scale} scale @returns {Promise<Outcome>}
 */
export async function scoreOnServer(timings, scale) {
  const own = scoreHere(timings, scale);
  const before = submission.get() ?? { text: randomText(), mayBeStored: false };
  const contribute =
    !contributed.get() &&
    own.result.measurements.refreshHz >= POWER_SAVING_BELOW_HZ &&
    canRemember() &&
    submission.set({ ...before, mayBeStored: true });
  const run = { ...timings, type: scale.type, workload: workload.version, contribute };
  try {
    const result = await post(contribute ? { ...run, submission: before.text } : run, () => {
      if (contribute) submission.set(before);
    });
    if (result.contributed && contributed.set(true)) submission.remove();
    return { result, sharing: sharing(result), scale: await fetchScale(scale.type, scale.workload).catch(() => scale) };
  } catch (error) {
    if (!isTemporary(error)) throw new Error(`The server refused the run: ${format.reason(error)}`);
    const fate = contribute && submission.get()?.mayBeStored ? "Not confirmed." : "Not added.";
    return unconfirmed(own, `${fate} ${format.reason(error)}`);
  }
}

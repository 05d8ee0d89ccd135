import { fetchScale } from "../lib/api.js";
import { measure } from "./measurements.js";
import { hasContributed, mayContribute, rememberContribution } from "./memory.js";
import { rate } from "./score.js";
import { workload } from "./workload.js";

/** @typedef {import("./types.js").Outcome} Outcome */
/** @typedef {import("./types.js").Scale} Scale */
/** @typedef {import("./types.js").Timings} Timings */

export const POWER_SAVING_BELOW_HZ = 40;
const DELAYS_MS = [0, 500, 1500, 3000];
const ANSWER_MS = 10_000;

/** Plain HTTP has no crypto.randomUUID. */
const randomText = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join("-");

/** @param {string} body @returns {Promise<import("./types.js").Result | undefined>} undefined if no try was answered */
async function post(body) {
  for (const delayMs of DELAYS_MS) {
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    const response = await fetch("/api/v1/devices", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
      signal: AbortSignal.timeout(ANSWER_MS),
    }).catch(() => undefined);
    if (!response || response.status === 429 || response.status >= 500) continue;
    const answer = await response.json().catch(() => undefined);
    if (!response.ok) throw new Error(`The server refused the run: ${answer?.detail ?? response.status}`);
    if (answer) return answer;
  }
  return undefined;
}

/** @param {import("./types.js").Result} result */
function sharing({ contributed, measurements }) {
  if (contributed) return "Added to the public scale, with nothing that identifies you.";
  if (hasContributed()) return "Not added: this browser is on the scale already.";
  if (measurements.refreshHz < POWER_SAVING_BELOW_HZ) return "Not added, and a later run still can be.";
  return "Not added: this browser blocks the storage that keeps a device from counting twice.";
}

/** @param {Timings} timings @param {Scale} scale @returns {Outcome} */
export function scoreHere(timings, scale) {
  const result = rate(measure(timings, workload.passMs), scale);
  return { result, scale, sharing: "Worked out in this page. No measurement was sent." };
}

/** Falls back on the page's own arithmetic while the server is out of reach. @param {Timings} timings @param {Scale} scale */
export function scoreOnServer(timings, scale) {
  const run = { ...timings, submission: randomText(), type: scale.type, workload: workload.version };

  /** @returns {Promise<Outcome>} */
  async function send() {
    const result = await post(JSON.stringify({ ...run, contribute: mayContribute() }));
    if (!result) {
      const unanswered = "The server did not answer, so this page worked the result out.";
      return { ...scoreHere(timings, scale), sharing: unanswered, sendAgain: send };
    }
    if (result.contributed) rememberContribution();
    return { result, sharing: sharing(result), scale: await fetchScale(scale.type, scale.workload).catch(() => scale) };
  }
  return send();
}

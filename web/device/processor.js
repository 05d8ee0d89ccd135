import { OPERATIONS_PER_BLOCK } from "../population/workload.js";
import { abortable, pause } from "./interruptions.js";
import { takeWorkers } from "./workers.js";

export const WARM_UP_MS = 300;
const OVERDUE_MS = 25_000;

/** @param {Worker} worker @param {number} durationMs @param {AbortSignal} signal @returns {Promise<number[]>} */
function runPass(worker, durationMs, signal) {
  return abortable(signal, (resolve, reject) => {
    const fail = () => reject(new Error("A processor worker failed."));
    // A worker that the browser kills sends no event.
    const overdue = setTimeout(fail, durationMs + OVERDUE_MS);
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      clearTimeout(overdue);
      resolve(data.blocksMs);
    };
    worker.postMessage({ durationMs, operations: OPERATIONS_PER_BLOCK });
  });
}

/**
 * Loads every reported core, after an uncounted warm-up for the JIT.
 *
 * @param {{passes: number, passMs: number, pauseMs: number}} plan
 * @param {AbortSignal} signal
 * @param {(done: number[][][]) => void} onPass called before each pass, with those so far
 * @returns {Promise<number[][][]>} block times by pass and worker
 */
export async function runProcessor({ passes, passMs, pauseMs }, signal, onPass) {
  const workers = await takeWorkers(signal);
  /** @param {number} durationMs */
  const runAll = (durationMs) => Promise.all(workers.map((worker) => runPass(worker, durationMs, signal)));
  try {
    await runAll(WARM_UP_MS);
    /** @type {number[][][]} */
    const done = [];
    while (done.length < passes) {
      onPass(done);
      await pause(pauseMs, signal);
      done.push(await runAll(passMs));
    }
    return done;
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

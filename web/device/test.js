import { sendsNothing } from "../lib/contribute.js";
import { OPERATIONS_PER_BLOCK, PASSES, workload } from "../population/workload.js";
import { abortable, pause } from "./interruptions.js";
import { openLiveFigures } from "./live.js";
import { runProcessor, WARM_UP_MS } from "./processor.js";

/** @typedef {{stage: "screen" | "processor" | "render", pass: number, leftMs: number}} Step `pass` counts from 1 */

const { screenMs, passMs, pauseMs } = workload;
const STEP_MS = pauseMs + passMs;
export const TOTAL_MS = screenMs + WARM_UP_MS + 2 * PASSES * STEP_MS;

/**
 * Times animation frames until the duration is over, and at least two.
 *
 * @param {number} durationMs
 * @param {AbortSignal} signal
 * @param {(elapsedMs: number, intervalsMs: number[]) => void} [onFrame]
 * @returns {Promise<number[]>}
 */
function timeFrames(durationMs, signal, onFrame) {
  return abortable(signal, (resolve) => {
    /** @type {number[]} */
    const intervalsMs = [];
    let start = 0;
    let previous = 0;
    /** @param {number} now */
    const frame = (now) => {
      if (signal.aborted) return;
      // A coarse clock can give two frames the same time.
      if (now > previous) {
        if (start) intervalsMs.push(Math.round(1000 * (now - previous)) / 1000);
        start ||= now;
        previous = now;
        if (now - start >= durationMs && intervalsMs.length > 1) return resolve(intervalsMs);
        onFrame?.(now - start, intervalsMs);
      }
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  });
}

/**
 * The three stages. An abort or a failure rejects, so a partial run never reaches the caller.
 *
 * @param {object} page
 * @param {(elapsedMs: number) => void} page.draw
 * @param {(step: Step) => void} page.onStep
 * @param {Parameters<typeof openLiveFigures>[0]} [page.onLiveStats] without it, no socket is opened
 * @param {AbortSignal} signal
 * @returns {Promise<import("./types.js").Timings>}
 */
export async function runStages({ draw, onStep, onLiveStats }, signal) {
  onStep({ stage: "screen", pass: 1, leftMs: TOTAL_MS });
  const refreshGapsMs = await timeFrames(screenMs, signal);

  const cpuPasses = await runProcessor({ passes: PASSES, passMs, pauseMs }, signal, ({ length }) =>
    onStep({ stage: "processor", pass: length + 1, leftMs: (2 * PASSES - length) * STEP_MS }),
  );

  // Another window may have chosen to send nothing since the test began.
  const live = onLiveStats && !sendsNothing() ? openLiveFigures(onLiveStats) : undefined;
  /** @param {number} elapsedMs @param {number[]} intervalsMs */
  const onFrame = (elapsedMs, intervalsMs) => {
    if (intervalsMs.length > 1) live?.add(intervalsMs[intervalsMs.length - 1]);
    draw(elapsedMs);
  };
  const renderPasses = [];
  try {
    for (let done = 0; done < PASSES; done++) {
      onStep({ stage: "render", pass: done + 1, leftMs: (PASSES - done) * STEP_MS });
      await pause(pauseMs, signal);
      renderPasses.push(await timeFrames(passMs, signal, onFrame));
    }
  } finally {
    live?.close();
  }
  return {
    refreshGapsMs,
    cpu: { operationsPerBlock: OPERATIONS_PER_BLOCK, passes: cpuPasses },
    render: { passes: renderPasses },
  };
}

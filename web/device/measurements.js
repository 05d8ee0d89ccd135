// Repeats the server's calculation for a visitor who sends nothing. Both are tested against the same vectors.
import { refreshHz } from "../lib/display.js";
import { mean, median, sum } from "../lib/numbers.js";

const THROTTLED_FACTOR = 1.25;

/** @param {number[][]} pass @param {number} operationsPerBlock @returns {number[]} operations a second, by worker */
export const workerRates = (pass, operationsPerBlock) =>
  pass.map((blocksMs) => (1000 * operationsPerBlock) / mean(blocksMs));

/** @param {number[]} blocksMs one worker's, over all passes @param {number} windowMs */
function isThrottled(blocksMs, windowMs) {
  const medians = [];
  const open = [];
  for (const blockMs of blocksMs) {
    open.push(blockMs);
    if (open.length >= 3 && sum(open) >= windowMs) medians.push(median(open.splice(0)));
  }
  const limitMs = THROTTLED_FACTOR * Math.min(...medians.slice(0, 3));
  const slow = medians.map((ms) => ms > limitMs);
  return slow.some((_, i) => slow[i] && slow[i + 1] && (slow[i + 2] ?? true));
}

/**
 * @param {import("./types.js").Timings} timings
 * @param {number} passMs
 * @returns {import("../lib/types.js").Measurements}
 */
export function measure({ refreshGapsMs, cpu, render }, passMs) {
  const passes = cpu.passes.map((pass) => workerRates(pass, cpu.operationsPerBlock)).sort((a, b) => sum(a) - sum(b));
  const rates = passes[passes.length >> 1];
  const fastest = Math.max(...rates);
  const blocksByWorker = rates.map((_, worker) => cpu.passes.flatMap((pass) => pass[worker]));

  const nanos = render.passes.flatMap((pass) => pass.slice(1).map((ms) => Math.round(ms * 1e6))).sort((a, b) => b - a);
  const averageFps = 1e9 / mean(nanos);
  const low1Fps = 1e9 / mean(nanos.slice(0, Math.ceil(nanos.length / 100)));
  const hitchNanos = 2 * median(nanos);
  return {
    refreshHz: refreshHz(refreshGapsMs),
    cpuOpsPerSecond: sum(rates),
    workers: rates.length,
    fastestWorkerOpsPerSecond: fastest,
    workerGap: (fastest - Math.min(...rates)) / fastest,
    throttling: blocksByWorker.some((blocksMs) => isThrottled(blocksMs, passMs / 5)),
    averageFps,
    low1Fps,
    consistency: low1Fps / averageFps,
    worstMs: nanos[0] / 1e6,
    hitches: nanos.filter((each) => each > hitchNanos).length,
    renderFrames: nanos.length,
    fewSamples: nanos.length < 100,
  };
}

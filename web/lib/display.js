import { clockStepMs } from "../sdk/recorder.js";
import { mean, median } from "./numbers.js";

const IDLE_MS = 700;
const MIN_FRAMES = 12;

/**
 * Measures the browser's refresh rate and its clock's step. Call it while the page is idle: under load, the frame rate
 * says nothing about the display.
 */
export async function measureDisplay() {
  /** @type {number[]} */
  const times = [];
  while (times.length < MIN_FRAMES || times[times.length - 1] - times[0] < IDLE_MS) {
    times.push(await new Promise(requestAnimationFrame));
  }
  const gapsMs = times.slice(1).map((time, i) => time - times[i]);
  return {
    refreshHz: Math.round(10 * refreshHz(gapsMs.filter((gap) => gap > 0))) / 10,
    clockStepMs: frameClockStepMs(gapsMs),
  };
}

/** The median alone is off on a coarse clock (240 Hz reads as 250), so this averages the gaps near it. @param {number[]} gapsMs */
export function refreshHz(gapsMs) {
  const middle = median(gapsMs);
  const near = gapsMs.filter((gap) => Math.abs(gap - middle) <= Math.max(1.01, 0.25 * middle));
  return 1000 / (near.length ? mean(near) : middle);
}

/** Safari can have a fine performance.now() and whole-millisecond frame times all the same. @param {number[]} gapsMs */
export function frameClockStepMs(gapsMs) {
  const wholeMs = gapsMs.every((gap) => Math.abs(gap - Math.round(gap)) < 1e-6);
  return Math.max(clockStepMs(10), wholeMs ? 1 : 0);
}

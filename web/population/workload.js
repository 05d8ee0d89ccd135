// A change to these numbers, to cpu-loop.js or to scene.js makes a new workload, and needs a new version on both sides.

/** @typedef {typeof FULL} Workload */

const FULL = { version: 1, screenMs: 2500, passMs: 5000, pauseMs: 500, sustainedPasses: 60 };
const SHORT = { version: 1001, screenMs: 500, passMs: 1000, pauseMs: 100, sustainedPasses: 4 };

export const PASSES = 3;
export const OPERATIONS_PER_BLOCK = 1_000_000;

export const isShort = new URLSearchParams(location.search).get("workload") === `${SHORT.version}`;
export const workload = isShort ? SHORT : FULL;

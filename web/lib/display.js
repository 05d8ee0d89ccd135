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
  // Safari can have a fine performance.now() and whole-millisecond frame times all the same.
  const wholeMs = times.every((time) => Math.abs(time - Math.round(time)) < 1e-6);
  return { refreshHz: refreshHz(times), clockStepMs: Math.max(clockStepMs(), wholeMs ? 1 : 0) };
}

/**
 * The median alone is off on a coarse clock (240 Hz reads as 250), so this averages the gaps near it.
 *
 * @param {number[]} times
 */
function refreshHz(times) {
  const gaps = times
    .slice(1)
    .map((time, i) => time - times[i])
    .filter((gap) => gap > 0)
    .sort((a, b) => a - b);
  const median = gaps[gaps.length >> 1];
  const steady = gaps.filter((gap) => Math.abs(gap - median) <= median * 0.4);
  return Math.round((10_000 * steady.length) / steady.reduce((sum, gap) => sum + gap)) / 10;
}

function clockStepMs() {
  let smallest = Infinity;
  for (let ticks = 0, previous = performance.now(); ticks < 10; ) {
    const now = performance.now();
    if (now === previous) continue;
    smallest = Math.min(smallest, now - previous);
    previous = now;
    ticks++;
  }
  return Number(smallest.toPrecision(2));
}

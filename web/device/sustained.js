import { byId, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { median, sum } from "../lib/numbers.js";
import { OPERATIONS_PER_BLOCK, workload } from "../population/workload.js";
import { whileInView } from "./interruptions.js";
import { workerRates } from "./measurements.js";
import { runProcessor } from "./processor.js";
import { createSpeedChart } from "./speed-chart.js";

const PLAN = { passes: workload.sustainedPasses, passMs: workload.passMs, pauseMs: 0, pointsPerPass: 1 };
export const SUSTAINED_MS = PLAN.passes * PLAN.passMs;

const GOOD_FROM_PERCENT = 90;
/** The main test's limit: at 80% of the speed, work takes a quarter longer. */
const THROTTLED_BELOW_PERCENT = 80;
const DISTURBED_ABOVE_PERCENT = 110;

/** @param {number} keptPercent @param {boolean} complete */
function judgement(keptPercent, complete) {
  if (keptPercent < THROTTLED_BELOW_PERCENT)
    return `That is poor: under ${THROTTLED_BELOW_PERCENT}% counts as throttling, from heat or another busy app.`;
  if (keptPercent > DISTURBED_ABOVE_PERCENT) return "It sped up, so something held the start back. Test again.";
  if (!complete) return "That is no throttling so far, but a device can slow down later.";
  return keptPercent < GOOD_FROM_PERCENT
    ? `That is fair: a mild slowdown. From ${GOOD_FROM_PERCENT}% counts as good.`
    : `That is good: from ${GOOD_FROM_PERCENT}% counts as steady.`;
}

/** Compares up to three passes at each end, so that one disturbed pass cannot decide. @param {number[][][]} passes */
function verdict(passes) {
  const passesPerEnd = Math.min(3, Math.floor(passes.length / 2));
  if (!passesPerEnd) return `A first figure needs ${(2 * PLAN.passMs) / 1000} s.`;
  const rates = passes.map((pass) => sum(workerRates(pass, OPERATIONS_PER_BLOCK)));
  const [start, end] = [Math.max(...rates.slice(0, passesPerEnd)), median(rates.slice(-passesPerEnd))];
  const keptPercent = Math.round((100 * end) / start);
  const kept = `Kept ${keptPercent}% of its starting speed: from ${format.megaOps(start)} to ${format.megaOps(end)}.`;
  return `${kept} ${judgement(keptPercent, passes.length === PLAN.passes)}`;
}

/** @type {ReturnType<typeof createSpeedChart> | undefined} */
let chart;

/** The long processor test. It is neither scored nor sent. @param {AbortController} controller */
export async function runSustained(controller) {
  const [status, timer, root] = ["sustained-status", "sustained-timer", "sustained-chart"].map(byId);
  root.hidden = false;
  chart ??= createSpeedChart(root, PLAN);
  status.className = "";
  setText(status, "Running. Keep this page in view.");
  /** @type {number[][][]} */
  let passes = [];
  /** @param {number[][][]} done */
  const show = (done) => {
    passes = done;
    chart?.show(done);
    setText(timer, `${format.clock(((PLAN.passes - done.length) * PLAN.passMs) / 1000)} left`);
  };
  show([]);
  try {
    show(await whileInView(controller, (signal) => runProcessor(PLAN, signal, show)));
    status.className = "kept";
    setText(status, verdict(passes));
  } catch (error) {
    const ran = `The test ran for ${format.clock((passes.length * PLAN.passMs) / 1000)} of ${format.clock(SUSTAINED_MS / 1000)}.`;
    status.className = passes.length > 1 ? "kept" : "warning";
    setText(status, `${format.reason(error)} ${ran} ${verdict(passes)}`);
  }
  setText(timer, "");
}

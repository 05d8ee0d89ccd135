import { byId, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { median, sum } from "../lib/numbers.js";
import { whileInView } from "./attention.js";
import { workerRates } from "./measurements.js";
import { runProcessor } from "./processor.js";
import { createSpeedChart } from "./speed-chart.js";
import { OPERATIONS_PER_BLOCK, workload } from "./workload.js";

const PLAN = { passes: workload.sustainedPasses, passMs: workload.passMs, pauseMs: 0, pointsPerPass: 1 };

/** Three passes stand for each end, so that one disturbed pass cannot decide. @param {number[][][]} passes */
function verdict(passes) {
  const rates = passes.map((pass) => sum(workerRates(pass, OPERATIONS_PER_BLOCK)));
  const [start, end] = [Math.max(...rates.slice(0, 3)), median(rates.slice(-3))];
  return `Kept ${format.percent(end / start)} of its starting speed: from ${format.megaOps(start)} to ${format.megaOps(end)}.`;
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
  /** @param {number[][][]} done */
  const show = (done) => {
    chart?.show(done);
    setText(timer, `${format.clock(((PLAN.passes - done.length) * PLAN.passMs) / 1000)} left`);
  };
  try {
    const passes = await whileInView(controller, (signal) => runProcessor(PLAN, signal, show));
    show(passes);
    status.className = "kept";
    setText(status, verdict(passes));
  } catch (error) {
    status.className = "warning";
    setText(status, `${format.reason(error)} The test ended early.`);
  }
  setText(timer, "");
}

import { motionAllowed } from "../lib/confirm.js";
import { sendsNothing } from "../lib/contribute.js";
import { frameClockStepMs } from "../lib/display.js";
import { byId, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { abortable, whileInView } from "./attention.js";
import { lastRun, rememberRun } from "./memory.js";
import { say, showEnd, showLiveStats, showStep } from "./progress.js";
import { clearResult, showResult } from "./result.js";
import { fetchScales, TYPES } from "./scales.js";
import { createScene } from "./scene.js";
import { createSetup } from "./setup.js";
import { scoreHere, scoreOnServer } from "./submit.js";
import { runSustained } from "./sustained.js";
import { runStages } from "./test.js";
import { isShort } from "./workload.js";

const toggle = /** @type {HTMLButtonElement} */ (byId("toggle"));
const sustainedToggle = /** @type {HTMLButtonElement} */ (byId("sustained-toggle"));
const draw = createScene(/** @type {HTMLCanvasElement} */ (byId("scene")));
const setup = createSetup(showButtons);

/** @type {"idle" | "testing" | "scoring" | "sustained"} */
let phase = "idle";
let controller = new AbortController();
const cancel = () => controller.abort(new Error("Cancelled."));

function showButtons() {
  setText(toggle, phase === "testing" ? "Cancel" : `Test my ${setup.type()}`);
  setText(sustainedToggle, phase === "sustained" ? "Cancel" : "Start the sustained test");
  toggle.disabled = phase === "scoring" || phase === "sustained";
  sustainedToggle.disabled = phase === "testing" || phase === "scoring";
}

/** @param {typeof phase} next */
function enter(next) {
  phase = next;
  byId("stage").classList.toggle("active", phase === "testing");
  setup.lock(phase !== "idle");
  showButtons();
}

/** @param {AbortSignal} signal */
async function test(signal) {
  say("Downloading the scale…");
  /** @type {import("./types.js").Scale[]} */
  const scales = await abortable(signal, (resolve, reject) => fetchScales().then(resolve, reject));
  clearResult();
  byId("stage").scrollIntoView({ block: "nearest" });
  const onLiveStats = sendsNothing() ? undefined : showLiveStats;
  const timings = await runStages({ draw, onStep: showStep, onLiveStats }, signal);
  return { timings, scale: scales[TYPES.indexOf(setup.type())] };
}

async function start() {
  if (!(await motionAllowed("slowly drifting shapes. Cancel"))) return;
  controller = new AbortController();
  enter("testing");
  try {
    const { timings, scale } = await whileInView(controller, test);
    enter("scoring");
    showEnd(true);
    say("Scoring…");
    const outcome = await (sendsNothing() ? scoreHere : scoreOnServer)(timings, scale);
    const clockStepMs = frameClockStepMs([...timings.refreshGapsMs, ...timings.render.passes.flat()]);
    showResult(outcome, { cpuPasses: timings.cpu.passes, clockStepMs, last: lastRun() });
    rememberRun({ at: new Date().toISOString(), measurements: outcome.result.measurements });
    say(`Scored ${format.decimal(outcome.result.score)} out of 100: ${outcome.result.tier}.`);
  } catch (error) {
    showEnd(false);
    say(`${format.reason(error)} Nothing was scored or added.`, true);
  }
  enter("idle");
}

byId("controls").addEventListener("submit", (event) => {
  event.preventDefault();
  if (phase === "idle") start();
  else cancel();
});
sustainedToggle.addEventListener("click", async () => {
  if (phase !== "idle") return cancel();
  controller = new AbortController();
  enter("sustained");
  await runSustained(controller);
  enter("idle");
});
addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
byId("short").hidden = !isShort;
showButtons();
draw(0);

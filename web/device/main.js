import { motionAllowed } from "../lib/confirm.js";
import { sendsNothing } from "../lib/contribute.js";
import { byId, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { ignoreLateStop } from "../lib/late-stop.js";
import { fetchScales, TYPES } from "../population/scales.js";
import { isShort } from "../population/workload.js";
import { unlessAborted, warnIfScreenMayLock, whileInView } from "./interruptions.js";
import { say, showEnd, showLiveStats, showStep } from "./progress.js";
import { showResult, showSendAgain } from "./result.js";
import { createScene } from "./scene.js";
import { createSetup } from "./setup.js";
import { lastRun, shownRun } from "./stored.js";
import { scoreHere, scoreOnServer, unconfirmed } from "./submit.js";
import { runSustained, SUSTAINED_MS } from "./sustained.js";
import { runStages, TOTAL_MS } from "./test.js";
import { prepareWorkers } from "./workers.js";

/** @typedef {import("./types.js").ScoredRun} ScoredRun */

const toggle = /** @type {HTMLButtonElement} */ (byId("toggle"));
const sustainedToggle = /** @type {HTMLButtonElement} */ (byId("sustained-toggle"));
const draw = createScene(/** @type {HTMLCanvasElement} */ (byId("scene")));
const setup = createSetup(showButtons);

/** @type {"idle" | "testing" | "scoring" | "sustained"} */
let phase = "idle";
let controller = new AbortController();
const cancel = () => controller.abort(new Error(phase === "sustained" ? "Stopped." : "Cancelled."));

function showButtons() {
  setText(toggle, phase === "testing" ? "Cancel" : `Test my ${setup.type()}`);
  setText(sustainedToggle, phase === "sustained" ? "Stop" : "Start the sustained test");
  // Unlike `disabled`, this lets a button keep the keyboard's focus.
  toggle.setAttribute("aria-disabled", `${phase === "scoring" || phase === "sustained"}`);
  sustainedToggle.disabled = phase === "testing" || phase === "scoring";
  for (const button of byId("result").querySelectorAll(".again")) {
    button.setAttribute("aria-disabled", `${phase !== "idle"}`);
  }
  showSendAgain();
}

/** @param {typeof phase} next */
function enter(next) {
  phase = next;
  byId("stage").classList.toggle("active", phase === "testing");
  setup.lock(phase !== "idle");
  showButtons();
  // If this fails, the next test tries again and gives the reason.
  if (phase === "idle") prepareWorkers().catch(() => {});
}

/** Shows a result, and keeps it for a reload. @param {ScoredRun} run */
function present(run) {
  shownRun.set(run);
  showResult(run, { testAgain: start, sendAgain: () => sendAgain(run) });
}

/** @param {ScoredRun} run */
async function sendAgain(run) {
  if (phase !== "idle" || sendsNothing()) return;
  enter("scoring");
  setText(byId("shared"), "Sending…");
  const outcome = await scoreOnServer(run.timings, run.outcome.scale).catch((error) => ({
    ...run.outcome,
    sharing: format.reason(error),
    canSendAgain: false,
  }));
  present({ ...run, outcome });
  enter("idle");
  (document.getElementById("send-again") ?? byId("result")).focus({ preventScroll: true });
}

/** @param {boolean} maySend @param {AbortSignal} signal */
async function test(maySend, signal) {
  say("Downloading the scale…");
  const [scales] = await unlessAborted(Promise.all([fetchScales(), prepareWorkers()]), signal);
  const onLiveStats = maySend ? showLiveStats : undefined;
  const timings = await runStages({ draw, onStep: showStep, onLiveStats }, signal);
  return { timings, scale: scales[TYPES.indexOf(setup.type())] };
}

/**
 * @param {import("./types.js").Timings} timings @param {import("../lib/types.js").Population} scale @param {boolean} send
 * @returns {Promise<ScoredRun>}
 */
async function score(timings, scale, send) {
  const run = { at: new Date().toISOString(), timings, last: lastRun.get(), outcome: scoreHere(timings, scale) };
  if (!send) return run;
  // Shown if the page is reloaded before the server answers.
  shownRun.set({
    ...run,
    outcome: unconfirmed(run.outcome, "Not confirmed. The page was left before the server answered."),
  });
  return { ...run, outcome: await scoreOnServer(timings, scale) };
}

async function start() {
  if (phase !== "idle" || !(await motionAllowed("slowly drifting shapes. Cancel"))) return;
  const previous = shownRun.get();
  const maySend = !sendsNothing();
  controller = new AbortController();
  enter("testing");
  byId("result").hidden = true;
  byId("stage").scrollIntoView({ block: "nearest" });
  toggle.focus({ preventScroll: true });
  try {
    const { timings, scale } = await whileInView(controller, (signal) => test(maySend, signal));
    enter("scoring");
    showEnd(true);
    say("Scoring…");
    byId("status").scrollIntoView({ block: "nearest" });
    const run = await score(timings, scale, maySend && !sendsNothing());
    const { result } = run.outcome;
    lastRun.set({ at: run.at, measurements: result.measurements });
    present(run);
    enter("idle");
    say(`Scored ${format.decimal(result.score)} out of 100: ${result.tier}.`);
    byId("result").focus({ preventScroll: true });
    scrollTo(0, 0);
  } catch (error) {
    showEnd(false);
    if (previous) present(previous);
    else shownRun.remove();
    enter("idle");
    say(`${format.reason(error)} Nothing was scored or added.${previous ? " Your last result is above." : ""}`, true);
    byId("status").scrollIntoView({ block: "nearest" });
  }
  if (!controller.signal.aborted) ignoreLateStop(toggle);
}

byId("controls").addEventListener("submit", (event) => {
  event.preventDefault();
  if (phase === "testing") cancel();
  else start();
});
sustainedToggle.addEventListener("click", async () => {
  if (phase !== "idle") return cancel();
  controller = new AbortController();
  enter("sustained");
  await runSustained(controller);
  enter("idle");
  if (!controller.signal.aborted) ignoreLateStop(sustainedToggle);
});
addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
byId("short").hidden = !isShort;
warnIfScreenMayLock(byId("may-lock"), TOTAL_MS);
warnIfScreenMayLock(byId("sustained-may-lock"), SUSTAINED_MS);
const restored = shownRun.get();
if (restored) present(restored);
enter("idle");
draw(0);

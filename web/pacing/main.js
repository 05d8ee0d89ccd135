import { motionAllowed } from "../lib/confirm.js";
import { onChoiceElsewhere, sendsNothing } from "../lib/contribute.js";
import { byId, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { ignoreLateStop } from "../lib/late-stop.js";
import { forget, onRunsChangedElsewhere, remember } from "../lib/own-runs.js";
import { UNREACHABLE } from "../lib/request.js";
import { createRunLink } from "../lib/run-link.js";
import { refreshHistory, showHistory } from "./history.js";
import { createLiveFigures } from "./live-figures.js";
import { createResult } from "./result.js";
import { circleCount, createScene } from "./scene.js";
import { createStage, resultMessage } from "./stage.js";
import { durationTag, startTest } from "./test.js";
import { guardUnsavedFrames } from "./unsaved.js";

/** @typedef {import("./test.js").Choice} Choice */
/** @typedef {(event: import("./test.js").TestEvent) => void} Listener */

const KEPT = "Every frame is kept here while the page tries again.";
const UNSAVED = "Waiting for the server. Keep this page open to save the run.";

const form = /** @type {HTMLFormElement} */ (byId("controls"));
const scene = createScene(/** @type {HTMLCanvasElement} */ (byId("scene")), byId("marker"));
const stage = createStage();
const figures = createLiveFigures();
const result = createResult(onDeleted);
const showLink = createRunLink(byId("share"));

/** @type {(() => void) | undefined} set while a test runs */
let stopTest;
/** @type {Listener | undefined} an earlier test may still be saving, but only the newest updates the page */
let newest;

/** @returns {Choice} */
function readChoice() {
  const fields = new FormData(form);
  return { stress: `${fields.get("stress")}`, seconds: Number(fields.get("seconds")) };
}

function previewChoice() {
  const { stress } = readChoice();
  const circles = circleCount(stress);
  scene.choose(stress);
  setText(byId("load"), circles ? `${format.count(circles)} circles a frame` : "the marker alone");
}

function showStreamingNotice() {
  byId("streams-anyway").hidden = !sendsNothing();
}

function clearRun() {
  result.clear();
  figures.clear();
  showLink(null);
}

/** @param {string} id */
function onDeleted(id) {
  showHistory(onDeleted);
  if (!result.shows(id)) return;
  clearRun();
  stage.enter("ready");
  stage.time("");
  stage.say("The run was deleted.");
  byId("toggle").focus();
}

/**
 * Keeps a run's token from its first moment, so that even an interrupted run can be deleted.
 *
 * @param {Choice} choice
 * @returns {Listener}
 */
function keepInHistory(choice) {
  const conditions = { startedAt: new Date().toISOString(), stress: choice.stress, duration: durationTag(choice) };
  /** @type {import("../lib/own-runs.js").OwnRun | undefined} */
  let run;
  return (event) => {
    if (event.type === "started") {
      if (run) forget(run.id);
      run = { id: event.run, token: event.token, ...conditions };
      remember(run);
    }
    if (event.type === "result" && run) remember({ ...run, stats: event.stats });
    if (event.type === "discarded" && run) forget(run.id);
    if (event.type === "result" || event.type === "discarded") showHistory(onDeleted);
    if (event.type === "error") refreshHistory(onDeleted);
  };
}

/** @param {Choice} choice @returns {Listener} */
function showOnPage({ seconds }) {
  /** @type {import("./test.js").Ending | undefined} */
  let ending;
  let isEmpty = false;
  let activity = "";
  /** Why the server is not taking frames. */
  let trouble = "";
  const limit = seconds === Infinity ? "" : ` / ${format.clock(seconds)}`;

  /** While there is a connection problem, it is shown in place of the activity. */
  function sayStatus(text = activity) {
    activity = text;
    stage.say(trouble ? `${trouble} ${ending ? UNSAVED : KEPT}` : activity, Boolean(trouble));
  }

  return (event) => {
    if (isEmpty && event.type !== "error") return;
    switch (event.type) {
      case "calibrating":
        stage.enter("calibrating");
        stage.time("");
        sayStatus("Warming up. These frames are not counted.");
        break;
      case "warming":
        stage.enter("warming");
        stage.time(`starts in ${event.secondsLeft}`);
        break;
      case "measuring":
        stage.enter("measuring");
        stage.time(format.clock(event.elapsedMs / 1000) + limit, Math.min(1, event.elapsedMs / 1000 / seconds));
        if (!event.elapsedMs) sayStatus("Measuring. Keep this page in view, and leave it alone for a clean run.");
        break;
      case "ended":
        ending = event.ending;
        isEmpty = !event.hasFrames;
        stopTest = undefined;
        stage.enter(isEmpty ? "ready" : "saving");
        if (ending === "completed" || ending === "failed") ignoreLateStop(byId("toggle"));
        if (isEmpty) showNothingCounted(ending);
        else sayStatus("Saving…");
        break;
      case "offline":
        trouble = event.message ?? UNREACHABLE;
        sayStatus();
        break;
      case "started":
        figures.clear();
        showLink(event.run);
        break;
      case "stats":
        figures.update(event);
        // Cleared on figures, not on resume, since a server that lets the run resume may still refuse its frames.
        if (!trouble) break;
        trouble = "";
        sayStatus("Connected again. No frame was lost.");
        break;
      case "result":
        figures.settle(event);
        stage.enter("done");
        stage.say(resultMessage(ending ?? "stopped", event.stats), ending === "hidden" || Boolean(event.stats.gaps));
        result.show(event.run);
        break;
      case "error":
        stage.enter("failed");
        stage.say(`The test could not go on: ${event.message}`, true);
    }
  };
}

/** @param {import("./test.js").Ending} ending */
function showNothingCounted(ending) {
  const cause = ending === "hidden" ? "The page was hidden" : "Stopped";
  showLink(null);
  stage.time("");
  stage.say(`${cause} before any frame was counted. The next start warms up again.`, ending === "hidden");
}

async function start() {
  if (!(await motionAllowed("a slowly turning scene. Stop"))) return;
  const choice = readChoice();
  const keep = keepInHistory(choice);
  const show = showOnPage(choice);
  const guard = guardUnsavedFrames();
  newest = show;
  clearRun();
  stopTest = startTest(choice, scene, (event) => {
    keep(event);
    guard(event);
    if (newest === show) show(event);
  });
}

form.addEventListener("change", previewChoice);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (stopTest) stopTest();
  else start();
});
addEventListener("keydown", ({ key }) => key === "Escape" && stopTest?.());
// Also after the back button, since the run's own page may have deleted it.
addEventListener("pageshow", () => refreshHistory(onDeleted));
// Not while a test runs, whose frames would pay for the table.
onRunsChangedElsewhere(() => stopTest || showHistory(onDeleted));
previewChoice();
// Plain HTTP has no wake lock. Only phones lock their screens quickly enough to interrupt a test.
byId("may-lock").hidden = "wakeLock" in navigator || !matchMedia("(pointer: coarse)").matches;
onChoiceElsewhere(showStreamingNotice);
showStreamingNotice();

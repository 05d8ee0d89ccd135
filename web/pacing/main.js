import { motionAllowed } from "../lib/confirm.js";
import { sendsNothing } from "../lib/contribute.js";
import { byId, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { forget, remember } from "../lib/own-runs.js";
import { showHistory } from "./history.js";
import { createLiveFigures } from "./live-figures.js";
import { createResult } from "./result.js";
import { circleCount, createScene } from "./scene.js";
import { createStage, resultMessage } from "./stage.js";
import { durationTag, startTest } from "./test.js";

/** @typedef {import("./test.js").Choice} Choice */
/** @typedef {(event: import("./test.js").TestEvent) => void} Listener */

const OFFLINE = "No connection to the server. Every frame is kept here while the page reconnects.";
const UNSAVED = "Waiting for the server. Keep this page open to save the run.";

const form = /** @type {HTMLFormElement} */ (byId("controls"));
const scene = createScene(/** @type {HTMLCanvasElement} */ (byId("scene")), byId("marker"));
const stage = createStage();
const figures = createLiveFigures();
const result = createResult(onDeleted);

/** @type {(() => void) | undefined} set while a test runs */
let stopTest;
/** @type {Listener | undefined} an earlier test may still be saving, but only the newest one has the page */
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

/** @param {string} id */
function onDeleted(id) {
  showHistory(onDeleted);
  if (!result.shows(id)) return;
  result.clear();
  figures.clear();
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
    if (event.type === "result" || event.type === "error") showHistory(onDeleted);
  };
}

/** @param {Choice} choice @returns {Listener} */
function showOnPage({ seconds }) {
  /** @type {import("./test.js").Ending | undefined} */
  let ending;
  let offline = false;
  let counting = false;
  const limit = seconds === Infinity ? "" : ` / ${format.clock(seconds)}`;

  return (event) => {
    switch (event.type) {
      case "calibrating":
        stage.enter("calibrating");
        stage.time("");
        stage.say("Warming up. These frames are not counted.");
        break;
      case "warming":
        stage.enter("warming");
        stage.time(`starts in ${event.secondsLeft}`);
        break;
      case "measuring":
        stage.enter("measuring");
        stage.time(format.clock(event.elapsedMs / 1000) + limit, Math.min(1, event.elapsedMs / 1000 / seconds));
        if (!counting) stage.say("Measuring. Keep this page in view, and leave it alone for a clean run.");
        counting = true;
        break;
      case "ended":
        ending = event.ending;
        stopTest = undefined;
        stage.enter(event.hasRun ? "saving" : "ready");
        if (!event.hasRun) showNothingCounted(ending);
        else stage.say(offline ? UNSAVED : "Saving…", offline);
        break;
      case "offline":
        offline = true;
        stage.say(ending ? UNSAVED : OFFLINE, true);
        break;
      case "started":
      case "resumed":
        if (offline) stage.say("Connected again. No frame was lost.");
        if (offline && event.type === "started") figures.clear();
        offline = false;
        break;
      case "stats":
        figures.update(event);
        break;
      case "result":
        figures.settle(event);
        stage.enter("done");
        stage.say(resultMessage(ending ?? "stopped", event.stats), ending === "hidden");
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
  stage.time("");
  stage.say(`${cause} before any frame was counted. The next start warms up again.`, ending === "hidden");
}

async function start() {
  if (!(await motionAllowed("a slowly turning scene. Stop"))) return;
  const choice = readChoice();
  const keep = keepInHistory(choice);
  const show = showOnPage(choice);
  newest = show;
  result.clear();
  figures.clear();
  stopTest = startTest(choice, scene, (event) => {
    keep(event);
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
addEventListener("pageshow", () => showHistory(onDeleted));
previewChoice();
byId("streams-anyway").hidden = !sendsNothing();

import { runPagePath, spotSampleWarning } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { forget, isDeleted, onRunsChangedElsewhere } from "../lib/own-runs.js";
import { createPanel } from "../lib/panel.js";
import { query } from "../lib/request.js";
import { createRunLink } from "../lib/run-link.js";
import { createRunRecord } from "../lib/run-record.js";
import { MISSING } from "../lib/session.js";
import { createTimelineChart } from "../lib/timeline-chart.js";
import { createAnalysis } from "./analysis.js";
import { createSections } from "./sections.js";
import { WINDOW_SECONDS, watchRun } from "./watch.js";

/** @typedef {import("./watch.js").WatchedRun} WatchedRun */

const STATES = {
  streaming: "Live. The figures follow the run as it streams.",
  stalled: "Waiting for frames. None has arrived for several seconds.",
  interrupted: "Interrupted. Its sender went away; these are the frames that arrived.",
  finished: "Finished.",
};

/** @param {string} text @param {boolean} stale whether the figures may be out of date */
function showState(text, stale) {
  setText(byId("state"), text);
  byId("state").classList.toggle("warning", stale);
  byId("run").classList.toggle("stale", stale);
}

/** @param {string} title */
function showTitle(title) {
  document.title = `${title} · Frametail`;
  setText(byId("title"), title);
}

/** @param {string} title @param {string} text */
function showGone(title, text) {
  showTitle(title);
  showState(text, false);
  setText(byId("started"), "");
  byId("run").hidden = true;
}

/** Once the run has stopped, its diagnosis shows the warning. @param {WatchedRun} run */
function showSpotSamples(run) {
  const warning = spotSampleWarning(run);
  byId("run").classList.toggle("spot-samples", Boolean(warning));
  byId("spot-samples").hidden = !warning || run.state !== "streaming";
  setText(byId("spot-samples"), warning?.message ?? "");
}

/** A log is opened for its answer, which has the main figures. Any other run shows them in its panel alone. @param {boolean} isLog */
function foldFigures(isLog) {
  if (isLog === byId("run").classList.contains("log")) return;
  byId("run").classList.toggle("log", isLog);
  byId("figures").toggleAttribute("open", !isLog);
}

/** It was run for its figures, and has nothing that could name a cause. @param {WatchedRun} run */
const isPacingTest = ({ tags, format }) => !format && "stress" in tags && "viewport" in tags;

/** Keeps the choice in the address. @param {boolean} recentOnly */
function showChoice(recentOnly) {
  const url = new URL(location.href);
  if (recentOnly) url.searchParams.set("window", `${WINDOW_SECONDS}`);
  else url.searchParams.delete("window");
  history.replaceState(null, "", url);

  /** @type {HTMLInputElement} */ (byId(recentOnly ? "recent" : "whole")).checked = true;
}

/** OBS cannot sign in, so a private run's view needs its share link. @param {string | null} publicId @param {boolean} recentOnly */
function showBareLink(publicId, recentOnly) {
  byId("bare-link").hidden = !publicId;
  byId("bare-note").hidden = Boolean(publicId);
  const choice = query({ window: recentOnly ? WINDOW_SECONDS : null, view: "bare" });
  if (publicId) byId("bare-link").setAttribute("href", `${location.origin}${runPagePath(publicId)}?${choice}`);
}

/**
 * The run's page with all its figures and charts.
 *
 * @param {string} id @param {boolean} recentOnly
 */
export function showFullView(id, recentOnly) {
  const showPanel = createPanel(byId("panel"));
  const showTimeline = createTimelineChart(byId("timeline"));
  const refreshSections = createSections(byId("sections"), id);
  const showAnalysis = createAnalysis(id);
  /** @type {string | null} */
  let publicId = null;
  const showLink = createRunLink(byId("share"), (linked) => {
    publicId = linked;
    showBareLink(publicId, recentOnly);
  });
  const showRecord = createRunRecord(byId("record"), id, showDeleted);
  /** @type {WatchedRun | undefined} */
  let shown;
  let shownVersion = "";

  function showDeleted() {
    stopWatching();
    shown = undefined;
    showGone("Run deleted", "Its frames are gone from the server.");
    byId("title").focus();
  }

  function showFigures() {
    if (!shown) return;
    const figures = (recentOnly && !spotSampleWarning(shown) ? shown.recent : shown) ?? null;
    showPanel(figures);
    showTimeline(recentOnly ? shown.seconds.slice(-WINDOW_SECONDS) : shown.seconds, figures?.stats ?? null);
  }

  /** @param {WatchedRun} run */
  function show(run) {
    if (!shown && isPacingTest(run)) byId("figures").after(byId("live"), byId("diagnosis"));
    shown = run;
    showTitle(run.label || "Untitled run");
    showState(STATES[run.stalled ? "stalled" : run.state], run.stalled);
    showSpotSamples(run);
    showFigures();
    showAnalysis(run);
    const version = `${run.state} ${run.stats.frames} ${run.stats.rejected}`;
    if (version === shownVersion) return;
    shownVersion = version;
    setText(byId("started"), `Started ${format.dateTime(run.startedAt)}.`);
    // A monitoring log has sensors and no frames.
    byId("run").classList.toggle("no-frames", Boolean(run.format) && !run.stats.frames);
    foldFigures(Boolean(run.format) && run.state !== "streaming");
    showRecord(run);
    showLink(id, run.project);
    setText(byId("bare-note"), run.project ? "For OBS, make a link under Share." : "");
    byId("share").hidden = false;
    refreshSections(run.state !== "streaming");
  }

  // A finished run is no longer watched.
  onRunsChangedElsewhere(async () => shown?.state === "finished" && (await isDeleted(id)) && showDeleted());
  showChoice(recentOnly);
  byId("span").addEventListener("change", ({ target }) => {
    recentOnly = target === byId("recent");
    showChoice(recentOnly);
    showBareLink(publicId, recentOnly);
    showFigures();
  });
  const stopWatching = watchRun(id, {
    onRun: show,
    onGone() {
      forget(id);
      showGone("No such run", MISSING);
    },
    onTrouble: (reason) => showState(`${reason} Trying again…`, true),
  });
}

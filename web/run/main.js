import { fetchRun } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { showFrameDetail } from "../lib/frame-detail.js";
import { createPanel } from "../lib/panel.js";
import { createRunRecord } from "../lib/run-record.js";
import { createTimelineChart } from "../lib/timeline-chart.js";

const RETRY_MS = 3000;
const STATES = {
  streaming: { text: "Live. The figures follow the run as it streams.", pollMs: 1000 },
  interrupted: { text: "Interrupted. Its sender went away; these are the frames that arrived.", pollMs: RETRY_MS },
  finished: { text: "Finished.", pollMs: 0 },
};

const id = decodeURIComponent(location.pathname.split("/")[2] ?? "");
const showPanel = createPanel(byId("panel"));
const showTimeline = createTimelineChart(byId("timeline"));
const showRecord = createRunRecord(byId("record"), id, () => {
  showGone("Run deleted", "Its frames are gone from the server.");
  byId("title").focus();
});
let removeDetail = () => {};
let shownVersion = "";
let gone = false;

/** @param {string} title @param {string} text */
function showHeading(title, text) {
  document.title = `${title} · Frametail`;
  setText(byId("title"), title);
  setText(byId("state"), text);
}

/** @param {string} title @param {string} text */
function showGone(title, text) {
  gone = true;
  showHeading(title, text);
  setText(byId("started"), "");
  byId("run").hidden = true;
}

/** @param {import("../lib/api.js").Run} run */
function show(run) {
  showHeading(run.label || "Untitled run", STATES[run.state].text);
  const version = `${run.state} ${run.stats.frames} ${run.stats.rejected}`;
  if (version === shownVersion) return;
  shownVersion = version;
  setText(byId("started"), `Started ${format.dateTime(run.startedAt)}.`);
  showPanel(run);
  showTimeline(run.seconds, run.stats);
  showRecord(run);
  removeDetail();
  if (run.state !== "streaming") removeDetail = showFrameDetail(byId("detail"), run);
}

async function refresh() {
  if (gone) return;
  if (document.hidden && shownVersion) return document.addEventListener("visibilitychange", refresh, { once: true });
  try {
    const run = await fetchRun(id);
    if (gone) return;
    if (!run) return showGone("No such run", "It was deleted, or the link is incomplete.");
    show(run);
    if (STATES[run.state].pollMs) setTimeout(refresh, STATES[run.state].pollMs);
  } catch (error) {
    setText(byId("state"), `${format.reason(error)} Trying again…`);
    setTimeout(refresh, RETRY_MS);
  }
}

refresh();

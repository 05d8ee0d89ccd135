import { byId, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { PASSES } from "../population/workload.js";
import { TOTAL_MS } from "./test.js";

const STAGES = ["screen", "processor", "render"];
const TICK_MS = 500;

let ticker = 0;

/** @param {string} text also read out by screen readers */
export function say(text, warning = false) {
  setText(byId("status"), text);
  byId("status").classList.toggle("warning", warning);
}

/** @param {number} current the stages before it are done */
function markStages(current) {
  for (const [i, stage] of STAGES.entries()) {
    byId(`step-${stage}`).classList.toggle("done", i < current);
    byId(`step-${stage}`).setAttribute("aria-current", i === current ? "step" : "false");
  }
}

/** @param {import("./test.js").Step} step */
export function showStep({ stage, pass, leftMs }) {
  const name = format.capitalized(stage);
  const endsAt = performance.now() + leftMs;
  const tick = () => {
    const nowLeftMs = Math.max(0, endsAt - performance.now());
    setText(byId("timer"), `${Math.ceil(nowLeftMs / 1000)} s left`);
    byId("progress").style.setProperty("--share", `${1 - nowLeftMs / TOTAL_MS}`);
  };
  clearInterval(ticker);
  ticker = setInterval(tick, TICK_MS);
  tick();
  markStages(STAGES.indexOf(stage));
  setText(byId("badge"), stage === "screen" ? name : `${name}, pass ${pass} of ${PASSES}`);
  say(`Stage ${STAGES.indexOf(stage) + 1} of ${STAGES.length}: ${stage}. Keep this page in view.`);
}

/** @param {import("../sdk/types.js").Stats | null} stats */
export function showLiveStats(stats) {
  if (!stats) return setText(byId("live"), "No live figures. The test carries on.");
  const low = stats.low1Fps ? ` · 1% low ${format.decimal(stats.low1Fps.meanOfSlowest)}` : "";
  setText(byId("live"), `${format.decimal(stats.averageFps)} FPS${low} · ${format.frames(stats.frames)}`);
}

/** @param {boolean} completed */
export function showEnd(completed) {
  clearInterval(ticker);
  markStages(completed ? STAGES.length : -1);
  setText(byId("badge"), completed ? "Finished" : "Ready");
  for (const id of ["timer", "live"]) setText(byId(id), "");
  byId("progress").style.removeProperty("--share");
}

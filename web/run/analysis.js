import { createPostTools } from "../diagnosis/post-tools.js";
import { createDiagnosisView } from "../diagnosis/view.js";
import { runPath } from "../lib/api.js";
import { button, byId } from "../lib/dom.js";
import { showPercentiles } from "../lib/frame-detail.js";
import { fetchRunDiagnosis, fetchRunTrace } from "../lib/stored-run.js";
import { createLiveDiagnosis } from "./live-diagnosis.js";

/** @typedef {import("./watch.js").WatchedRun} WatchedRun */

/**
 * The cards that say why a run stutters. All its frames are read once it has stopped, and before that only on request:
 * that costs the server more the longer the run is.
 *
 * @param {string} id
 * @returns {(run: WatchedRun) => void}
 */
export function createAnalysis(id) {
  const post = createPostTools(() => runPath(id));
  const view = createDiagnosisView({ onFound: post.offerNames });
  view.tools.append(post.element);
  const showLive = createLiveDiagnosis(
    byId("live"),
    button("Diagnose the run so far", () => latest && showWhole(latest)),
  );
  /** @type {WatchedRun | undefined} */
  let latest;
  let shownVersion = "";
  let removePercentiles = () => {};
  byId("diagnosis").append(view.element);

  /** @param {WatchedRun} run */
  function showWhole(run) {
    const version = `${run.stats.frames} ${run.stats.rejected}`;
    if (version === shownVersion) return;
    shownVersion = version;
    byId("diagnosis").hidden = false;
    view.show({
      version,
      caption: run.label || "Untitled run",
      // The figures' panel tells of gaps itself.
      warnings: (run.warnings ?? []).filter(({ code }) => code !== "gaps"),
      layers: [],
      loadDiagnosis: () => fetchRunDiagnosis(id),
      load: (query) => fetchRunTrace(id, query),
    });
    removePercentiles();
    removePercentiles = showPercentiles(byId("detail"), run);
  }

  return (run) => {
    latest = run;
    const isLive = run.state === "streaming";
    byId("live").hidden = !isLive;
    byId("diagnosis-scope").hidden = !isLive;
    if (isLive) showLive(run.diagnosis);
    else showWhole(run);
  };
}

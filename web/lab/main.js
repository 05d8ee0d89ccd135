/** @import { Study } from "../lib/types.js" */
/** @import { View } from "./editor.js" */

import { createPostTools } from "../diagnosis/post-tools.js";
import { byId, el } from "../lib/dom.js";
import { keepingPlace } from "../lib/fields.js";
import { fetchForPage, showHeading, showOwn } from "../lib/stored-page.js";
import { fetchStudy, studyPagePath, studyPath } from "./api.js";
import { specView } from "./conditions.js";
import { Editor } from "./editor.js";
import { barsView, histogramView, percentilesView, runsOverlayView } from "./group-plots.js";
import { groupsView } from "./groups.js";
import { startHeading } from "./heading.js";
import { startIntake } from "./intake.js";
import { createOverlayView } from "./overlay.js";
import { discardStudy, onStudyChangedElsewhere, ownStudies, ownStudy } from "./own-studies.js";
import { startRecordingHelp } from "./recording-help.js";
import { rulesView } from "./rules.js";
import { createRunView } from "./run-detail.js";
import { startSaveNotice } from "./save-notice.js";
import { createVerdictView } from "./verdict-card.js";

const editor = new Editor();
const post = createPostTools(() => {
  if (editor.unsaved) throw new Error("It would miss your last change. Try again once that is saved.");
  return studyPath(editor.id);
});
/** By the id of the element that each fills. @type {Record<string, View>} */
const views = {
  verdict: createVerdictView(editor, post),
  bars: barsView,
  rules: rulesView,
  groups: groupsView,
  run: createRunView(editor, post),
  "runs-overlay": runsOverlayView,
  percentiles: percentilesView,
  histogram: histogramView,
  spec: specView,
  overlay: createOverlayView(editor),
};
/** @type {Map<string, (study: Study) => void>} */
const fillers = new Map();

/** @param {...string} ids */
function showOnly(...ids) {
  for (const id of ["findings", "intake", "run", "evidence", "welcome", "actions"]) byId(id).hidden = !ids.includes(id);
}

/** @param {string[]} ids */
function build(ids) {
  const { study } = editor;
  if (!study) return;
  for (const id of ids) {
    keepingPlace(byId(id), () => {
      fillers.set(id, views[id](byId(id), editor));
      fillers.get(id)?.(study);
    });
  }
}

/** @param {string} title @param {string} text */
function showGone(title, text) {
  showOnly();
  byId("upload-status").hidden = true;
  showHeading(title, `${text} `);
  byId("state").append(el("a", { href: "/lab" }, "Go to the lab"));
  byId("title").focus();
}

function showWelcome() {
  showOnly("intake", "welcome");
  showOwn("studies", ownStudies());
}

/** @param {string} id */
async function load(id) {
  const forget = () => discardStudy(id).catch(() => {});
  const study = await fetchForPage("study", () => fetchStudy(id), { forget, showGone });
  if (study) editor.open(study);
}

function showStudy() {
  if (!editor.study) return;
  const path = studyPagePath(editor.id);
  if (location.pathname !== path) history.replaceState(null, "", path + location.search);
  document.body.classList.add("has-study");
  const { isOneLog } = editor;
  document.body.classList.toggle("one-log", isOneLog);
  // With one log its diagnosis comes first, and then the way to add more.
  const [first, second] = isOneLog ? [byId("run"), byId("intake")] : [byId("intake"), byId("run")];
  if (first.nextElementSibling !== second) second.before(first);
  showOnly("actions", isOneLog ? "" : "findings", "run", "evidence", editor.editable ? "intake" : "");
  build(Object.keys(views));
}

editor.addEventListener("layout", showStudy);
byId("study-tools").addEventListener("click", () => {
  const url = new URL(location.href);
  url.searchParams.set("view", "study");
  history.replaceState(null, "", url);
  showStudy();
  byId("title").focus();
});
editor.addEventListener("figures", () => {
  for (const fill of fillers.values()) if (editor.study) fill(editor.study);
});
editor.addEventListener("select", () => {
  build(["groups", "run"]);
  if (byId("run").contains(document.activeElement)) return;
  byId("run").querySelector("h2")?.focus({ preventScroll: true });
  byId("run").scrollIntoView({ block: "nearest" });
});
editor.addEventListener("deleted", () => showGone("Study deleted", "It is gone from the server."));
onStudyChangedElsewhere((id) => {
  if (!byId("welcome").hidden) showWelcome();
  else if (id === editor.id && ownStudy(id)?.revision !== editor.study?.revision) editor.saver.refresh();
});
// A page that Back restores has missed the other tabs' changes.
addEventListener("pageshow", ({ persisted }) => persisted && editor.saver.refresh());
startHeading(editor);
startSaveNotice(editor);
startIntake(editor);
startRecordingHelp(byId("recording"));

const [, page, id] = location.pathname.split("/");
if (page === "studies") {
  showHeading("Study", "Loading…");
  load(id);
} else showWelcome();

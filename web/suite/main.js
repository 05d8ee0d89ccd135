/** @import { Picked } from "../upload/picked-files.js" */
/** @import { Suite, SuitePlan } from "../lib/types.js" */
import { chartStyle } from "../findings/bar-chart.js";
import { counted } from "../findings/wording.js";
import { confirmAction } from "../lib/confirm.js";
import { button, byId, el, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { hasStatus, query } from "../lib/request.js";
import { audienceOf, deletedRunsNote, openSharing } from "../lib/sharing.js";
import { fetchForPage, showHeading, showOwn } from "../lib/stored-page.js";
import { deleteSuite, fetchSuite, ownSuites, saveSuite, suitePagePath, suitePath } from "../lib/suites.js";
import { acceptFiles } from "../upload/drop.js";
import { uploadSuite } from "../upload/suite.js";
import { showRules } from "./rules.js";
import { createSuiteView } from "./view.js";

const showFindings = createSuiteView();

/** @param {string} text */
const say = (text) => setText(byId("state"), text);

/** @param {Suite} suite @param {string} [token] */
function show(suite, token = suite.token ?? ownSuites.get(suite.id)?.token ?? "") {
  const editable = suite.mayChange ?? Boolean(token);
  const audience = suite.project
    ? audienceOf(suite)
    : `Anyone with the link can read it${token ? "; only this browser can change it" : ""}.`;
  const { id, plan, findings } = suite;
  const runs = plan.groups.flatMap((group) => group.runs).length;
  const extent = `${counted(findings.scenes.length, "scene")} × ${counted(findings.configurations.length, "configuration")}, ${counted(runs, "run")}.`;
  document.body.classList.add("has-study");
  showHeading(plan.title || "Suite", `${extent} ${deletedRunsNote(suite)}${audience}`);
  byId("actions").replaceChildren(
    download(id, "Report", "report.html", "button primary"),
    download(id, "Zip with logs", "report.zip", "button"),
    editable ? button("Share…", () => openSharing("suite", suitePath(id), token)) : "",
    editable ? button("Delete", () => remove(id, token), "button danger") : "",
  );
  showFindings(suite, ownSuites.get(id)?.skipped ?? []);
  showRules(byId("suite-rules"), plan, editable ? (changed) => save(suite, token, changed) : null);
}

/** @param {string} id @param {string} label @param {string} file @param {string} className */
function download(id, label, file, className) {
  const link = el("a", { class: className, href: `${suitePath(id)}/${file}`, download: "" }, label);
  link.addEventListener("click", () => {
    link.search = `${query(chartStyle())}`;
    say("The download starts once every log has been read again.");
  });
  return link;
}

/** @param {Suite} suite @param {string} token @param {SuitePlan} plan */
async function save(suite, token, plan) {
  byId("findings").inert = true;
  say("Comparing the runs…");
  scrollTo({ top: 0 });
  try {
    show(await saveSuite(suite, token, plan), token);
    const own = ownSuites.get(suite.id);
    if (own) ownSuites.set(suite.id, { ...own, title: plan.title, changedAt: new Date().toISOString() });
  } catch (error) {
    if (hasStatus(error, 412)) await load(suite.id);
    say(
      `Not saved. ${hasStatus(error, 412) ? "Another tab changed this suite, which is now shown." : format.reason(error)}`,
    );
  }
  byId("findings").inert = false;
  byId("title").focus();
}

/** @param {string} id @param {string} token */
async function remove(id, token) {
  const text = "It and its logs leave the server, and its link stops working. This cannot be undone.";
  if (!(await confirmAction({ title: "Delete this suite?", text, action: "Delete" }))) return;
  try {
    await deleteSuite(id, token);
    ownSuites.remove(id);
    showGone("Suite deleted", "It is gone from the server.");
  } catch (error) {
    say(`It was not deleted. ${format.reason(error)}`);
  }
}

/** @param {string} title @param {string} text */
function showGone(title, text) {
  byId("findings").hidden = true;
  byId("actions").replaceChildren();
  showHeading(title, `${text} `);
  byId("state").append(el("a", { href: "/suite" }, "Make a suite"));
}

/** @param {string} id */
async function load(id) {
  const suite = await fetchForPage("suite", () => fetchSuite(id), { forget: () => ownSuites.remove(id), showGone });
  if (suite) show(suite);
}

/** @param {Picked[]} files */
async function take(files) {
  byId("welcome").hidden = true;
  const suite = await uploadSuite(files, byId("suite-upload"));
  byId("welcome").hidden = Boolean(suite);
  if (!suite) return;
  history.replaceState(null, "", suitePagePath(suite.id));
  show(suite);
  byId("title").focus();
}

function showWelcome() {
  byId("welcome").hidden = false;
  showOwn("suites", ownSuites.all());
  acceptFiles(byId("welcome"), take, say);
}

ownSuites.onChange((id) => {
  const isShown = location.pathname === suitePagePath(id);
  if (isShown && !ownSuites.get(id)) showGone("Suite deleted", "It is gone from the server.");
});

const [, page, id] = location.pathname.split("/");
if (page === "suites") {
  showHeading("Suite", "Loading…");
  load(id);
} else showWelcome();

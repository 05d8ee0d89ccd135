/** @import { Picked } from "../upload/picked-files.js" */
/** @import { Suite, SuitePlan } from "../lib/types.js" */
import { chartStyle } from "../findings/bar-chart.js";
import { counted } from "../findings/wording.js";
import { confirmAction } from "../lib/confirm.js";
import { button, byId, cardHead, el, setText } from "../lib/dom.js";
import { note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { showHeading } from "../lib/heading.js";
import { hasStatus, isTemporary, query } from "../lib/request.js";
import { deleteSuite, fetchSuite, ownSuites, saveSuite, suitePagePath, suitePath } from "../lib/suites.js";
import { acceptFiles } from "../upload/drop.js";
import { uploadSuite } from "../upload/suite.js";
import { showRules } from "./rules.js";
import { createSuiteView } from "./view.js";

const RETRY_MS = 3000;

const showFindings = createSuiteView();

/** @param {string} text */
const say = (text) => setText(byId("state"), text);

/** @param {Suite} suite @param {string | undefined} token */
function show(suite, token = suite.token ?? ownSuites.get(suite.id)?.token) {
  const { id, plan, findings } = suite;
  const runs = plan.groups.flatMap((group) => group.runs).length;
  const extent = `${counted(findings.scenes.length, "scene")} × ${counted(findings.configurations.length, "configuration")}, ${counted(runs, "run")}.`;
  document.body.classList.add("has-study");
  showHeading(
    plan.title || "Suite",
    `${extent} Anyone with the link can read it${token ? "; only this browser can change it" : ""}.`,
  );
  byId("actions").replaceChildren(
    download(id, "Report", "report.html", "button primary"),
    download(id, "Zip with logs", "report.zip", "button"),
    token ? button("Delete", () => remove(id, token), "button danger") : "",
  );
  showFindings(suite, ownSuites.get(id)?.skipped ?? []);
  showRules(byId("suite-rules"), plan, token ? (changed) => save(suite, token, changed) : null);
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
  const suite = await fetchSuite(id).catch((error) => {
    if (isTemporary(error)) {
      showHeading("Suite", `${format.reason(error)} Trying again…`);
      setTimeout(load, RETRY_MS, id);
    } else if (hasStatus(error, 404)) {
      ownSuites.remove(id);
      showGone("No such suite", "It was deleted, or the link is incomplete.");
    } else showGone("This suite cannot be shown", format.reason(error));
  });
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
  const rows = ownSuites
    .all()
    .sort((a, b) => b.changedAt.localeCompare(a.changedAt))
    .map(({ id, title, changedAt }) =>
      el("li", {}, el("a", { href: suitePagePath(id) }, title || "Suite"), note(format.dateTime(changedAt))),
    );
  byId("suites").hidden = !rows.length;
  byId("suites").replaceChildren(cardHead("This browser's suites"), el("ul", { class: "rows" }, ...rows));
  acceptFiles(byId("welcome"), take, say);
}

const [, page, id] = location.pathname.split("/");
if (page === "suites") {
  showHeading("Suite", "Loading…");
  load(id);
} else showWelcome();

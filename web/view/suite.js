/** @import { Picked } from "../upload/picked-files.js" */
/** @import { Suite, SuitePlan } from "../lib/types.js" */

import { counted } from "../findings/wording.js";
import { confirmAction } from "../lib/confirm.js";
import { button, byId, el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { hasStatus } from "../lib/request.js";
import { mayEdit, session } from "../lib/session.js";
import { audienceOf, deletedRunsNote, openSharing } from "../lib/sharing.js";
import { fetchForPage, showHeading, showOwn } from "../lib/stored-page.js";
import { deleteSuite, fetchSuite, ownSuites, saveSuite, suitePagePath, suitePath } from "../lib/suites.js";
import { acceptFiles } from "../upload/drop.js";
import { naturalOrder } from "../upload/picked-files.js";
import { uploadSuite } from "../upload/suite.js";
import { showFindings } from "./findings.js";
import { download, say, showGone as showNothing, whileSaving } from "./heading.js";
import { showRules } from "./rules.js";

/** The first group's configuration is the baseline. @param {SuitePlan["groups"]} groups @param {string} baseline */
const ordered = (groups, baseline) =>
  [...groups].sort(
    (a, b) => Number(b.name === baseline) - Number(a.name === baseline) || naturalOrder.compare(a.name, b.name),
  );

/** As the findings name it. @param {{scene?: string | null, labels?: Record<string, string>}} group */
function sceneOf({ scene, labels = {} }) {
  const table = Object.values(labels).join(", ");
  return table ? `${scene} (${table})` : scene;
}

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
    download(suitePath(id), "Report", "report.html", "button primary"),
    download(suitePath(id), "Zip with logs", "report.zip", "button"),
    editable ? button("Share…", () => openSharing("suite", suitePath(id), token)) : "",
    editable ? button("Delete", () => remove(id, token), "button danger") : "",
  );
  const { groups, method } = plan;
  showFindings({
    path: suitePath(id),
    tab: null,
    revision: suite.revision,
    findings,
    charts: [],
    skipped: ownSuites.get(id)?.skipped ?? [],
    placeOf: (scene, name) => ({ index: groups.findIndex((group) => sceneOf(group) === scene && group.name === name) }),
  });
  const swapped = groups.map((group) => ({ ...group, name: group.scene, scene: group.name }));
  const swap = button("Swap scenes and configurations", () =>
    save(suite, token, { ...plan, groups: ordered(swapped, "") }),
  );
  byId("view-rules").hidden = false;
  showRules(
    byId("view-rules"),
    { ...method, title: plan.title, baseline: groups[0].name },
    [...new Set(groups.map(({ name }) => name))],
    editable
      ? ({ title, baseline, ...rules }) =>
          save(suite, token, { ...plan, title, method: { ...method, ...rules }, groups: ordered(groups, baseline) })
      : null,
    { actions: [swap] },
  );
}

/** @param {Suite} suite @param {string} token @param {SuitePlan} plan */
function save(suite, token, plan) {
  say("Comparing the runs…");
  scrollTo({ top: 0 });
  whileSaving(async () => {
    try {
      show(await saveSuite(suite, token, plan), token);
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;
      await load(suite.id);
      throw new Error("Another tab changed this suite, which is now shown.");
    }
    const own = ownSuites.get(suite.id);
    if (own) ownSuites.set(suite.id, { ...own, title: plan.title, changedAt: new Date().toISOString() });
    return true;
  });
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
  showNothing(title, text);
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
  showHeading(
    "Which is faster, over all games?",
    "Bring logs of several games on each card, driver or setting. Get a verdict for each, and one overall.",
  );
  byId("welcome").hidden = false;
  showOwn("suites", ownSuites.all());
  acceptFiles(byId("welcome"), take, say);
}

ownSuites.onChange((id) => {
  const isShown = location.pathname === suitePagePath(id);
  if (isShown && !ownSuites.get(id)) showGone("Suite deleted", "It is gone from the server.");
});

/** @param {string} id */
export function openSuite(id) {
  showHeading("Suite", "Loading…");
  load(id);
}

/** Whoever has a library gets a view there, which can grow. */
export async function offerSuite() {
  if (await mayEdit((await session)?.project)) location.replace("/library");
  else showWelcome();
}

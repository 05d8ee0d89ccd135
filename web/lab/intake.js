/** @import { PlannedGroup } from "../lib/types.js" */
/** @import { Editor } from "./editor.js" */
import { confirmAction } from "../lib/confirm.js";
import { byId, setText } from "../lib/dom.js";
import { selectField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { suitePagePath } from "../lib/suites.js";
import { acceptFiles } from "../upload/drop.js";
import { uploadSuite } from "../upload/suite.js";
import { looksLikeSuite } from "../upload/suite-files.js";
import { createExample } from "./api.js";
import { addGroup, newRun } from "./plan.js";
import { createStoredRuns } from "./stored-runs.js";
import { createUploads } from "./uploads.js";

const SUITE_QUESTION = {
  title: "Make a suite of this?",
  text: "These logs lie two folders deep, like several games on several cards or drivers. A suite compares each game by itself, and gives one overall figure.",
  action: "Make a suite",
  otherwise: "No, a group for each folder",
};

/** Every way in which runs get into a study. @param {Editor} editor */
export function startIntake(editor) {
  const status = byId("progress");
  const upload = createUploads(editor);
  /** @type {PlannedGroup | undefined} */
  let chosen;
  const target = () => editor.plan.groups.find((group) => group === chosen);

  function showTargets() {
    const { groups } = editor.plan;
    byId("examples").hidden = Boolean(editor.id || groups.length);
    const choices = [["-1", "A new group"], ...groups.map(({ name }, i) => [`${i}`, name])];
    const field = selectField("Add to", choices, `${chosen ? groups.indexOf(chosen) : -1}`, (value) => {
      chosen = groups[Number(value)];
    });
    if (!byId("target").contains(document.activeElement))
      byId("target").replaceChildren(groups.length && !editor.isOneLog ? field : "");
  }
  for (const type of ["layout", "figures"]) editor.addEventListener(type, showTargets);

  /** @param {import("../upload/picked-files.js").Picked[]} files @param {PlannedGroup | undefined} group */
  async function take(files, group) {
    const isSuite = !editor.plan.groups.length && looksLikeSuite(files) && (await confirmAction(SUITE_QUESTION));
    if (!isSuite) return upload(files, group);
    byId("intake").hidden = true;
    const suite = await uploadSuite(files, byId("suite-upload"));
    byId("intake").hidden = false;
    if (suite) location.assign(suitePagePath(suite.id));
  }

  acceptFiles(
    byId("intake"),
    (files, droppedOn) => {
      const card = droppedOn?.closest("[data-group]");
      take(files, card ? editor.plan.groups[Number(card.getAttribute("data-group"))] : target());
    },
    (problem) => setText(status, problem),
  );

  createStoredRuns(byId("stored"), (ids) => {
    (target() ?? addGroup(editor.plan)).runs.push(...ids.map((id) => newRun(`run:${id}`)));
    editor.rearranged();
  });

  /** @param {string} kind */
  async function openExample(kind) {
    byId("intake").inert = true;
    setText(status, "Making the example…");
    try {
      editor.open(await createExample(kind));
      setText(status, "");
      byId("title").focus();
    } catch (error) {
      setText(status, `The example was not made. ${format.reason(error)}`);
    }
    byId("intake").inert = false;
  }
  for (const kind of ["diagnosis", "comparison"])
    byId(`example-${kind}`).addEventListener("click", () => openExample(kind));
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { ChangeLog, withoutOverwritten } from "../../../web/lab/changes.js";
import { addGroup, newRun, removeRun } from "../../../web/lab/plan.js";

function studyOf(...files) {
  const plan = { title: "Study", groups: [] };
  addGroup(plan, "before").runs.push(...files.map((file) => newRun(file)));
  return { plan, runs: [...plan.groups[0].runs], log: new ChangeLog(plan) };
}

const filesOf = ({ groups }) => groups.map(({ runs }) => runs.map(({ file }) => file));

test("undo puts a removed run back in its place", () => {
  const { plan, runs, log } = studyOf("a", "b", "c");
  removeRun(plan, runs[1]);
  log.record()();
  assert.deepEqual(filesOf(plan), [["a", "b", "c"]]);
  assert.equal(plan.groups[0].runs[1], runs[1]);
});

test("undo keeps a run that arrived after the change", () => {
  const { plan, runs, log } = studyOf("a", "b");
  removeRun(plan, runs[0]);
  const undo = log.record();
  plan.groups[0].runs.push(newRun("c"));
  log.record();
  undo();
  assert.deepEqual(filesOf(plan), [["a", "b", "c"]]);
});

test("undo removes a field that the change added", () => {
  const { runs, log } = studyOf("a");
  runs[0].conditions.gpu = "RX 7600";
  log.record()();
  assert.deepEqual(runs[0].conditions, {});
});

test("rewinding goes back to the last save, not to the start", () => {
  const { plan, log } = studyOf("a");
  for (const title of ["Saved", "Unsaved"]) {
    plan.title = title;
    log.record();
  }
  log.markSaved(1);
  assert.equal(log.rewind().length, 1);
  assert.equal(plan.title, "Saved");
  assert.equal(log.length, 0);
});

test("a change is replayed without a refused one, unless it depends on it", () => {
  const { plan, runs, log } = studyOf("a");
  const refused = addGroup(plan, "refused");
  log.record();
  refused.name = "renamed";
  log.record();
  runs[0].scene.startSeconds = 5;
  log.record();

  const [, rename, trim] = log.rewind();
  assert.equal(log.replay(rename), false);
  assert.equal(log.replay(trim), true);
  assert.deepEqual(filesOf(plan), [["a"]]);
  assert.equal(runs[0].scene.startSeconds, 5);
});

test("of the keystrokes in one field only the last is replayed", () => {
  const { plan, log } = studyOf("a");
  for (const title of ["D", "Do", "Doom"]) {
    plan.title = title;
    log.record();
  }
  const kept = withoutOverwritten(log.rewind());
  assert.equal(kept.length, 1);
  log.replay(kept[0]);
  assert.equal(plan.title, "Doom");
});

test("a new group gets a name that no other has", () => {
  const { plan } = studyOf();
  const names = ["before", "before", "", ""].map((wanted) => addGroup(plan, wanted).name);
  assert.deepEqual(names, ["before (2)", "before (3)", "Group 1", "Group 2"]);
});

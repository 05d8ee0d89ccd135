/** @import { PlannedRun } from "../lib/types.js" */
/** @import { Editor } from "./editor.js" */
import { button, el } from "../lib/dom.js";
import { bindFields, facts, fieldRow, fold, numberField, selectField } from "../lib/fields.js";
import { addGroup, removeRun } from "./plan.js";

const ROLES = new Map([
  ["false", "Pooled"],
  ["true", "Validation"],
]);

/** A run's scene, group and role. @param {Editor} editor @param {PlannedRun} run */
export function runControls(editor, run) {
  const { plan } = editor;
  const { scene } = run;
  if (!editor.editable) {
    return facts([
      ["Scene start, s", `${scene.startSeconds}`],
      ["Scene end, s", `${scene.endSeconds ?? "the log's end"}`],
      ["Role", `${ROLES.get(`${run.validation}`)}`],
    ]);
  }

  const start = numberField("Scene start, s", scene.startSeconds, { min: 0 });
  const end = numberField("Scene end, s", scene.endSeconds, {
    min: 0,
    blank: "the log's end",
    check: (value) => (value > (start.read() ?? 0) ? "" : "Must be after the start."),
  });
  bindFields(
    [start, end],
    () => ({ startSeconds: start.read() ?? 0, endSeconds: end.read() }),
    (typed) => {
      Object.assign(scene, typed);
      editor.changed();
    },
  );
  const group = selectField(
    "Group",
    [...plan.groups.map(({ name }, i) => [`${i}`, name]), ["new", "A new group"]],
    `${plan.groups.findIndex((each) => each.runs.includes(run))}`,
    (value) => {
      removeRun(plan, run);
      (plan.groups[Number(value)] ?? addGroup(plan)).runs.push(run);
      editor.select(run);
      editor.rearranged();
    },
  );
  const role = selectField("Role", ROLES, `${run.validation}`, (value) => {
    run.validation = value === "true";
    editor.changed();
  });

  function shareScene() {
    const wrong = [start, end].find(({ check }) => check());
    if (wrong) return wrong.input.focus();
    editor.undoably("All runs now have this scene.", () => {
      for (const other of editor.runs) Object.assign(other.scene, scene);
    });
  }
  function untrim() {
    editor.undoably(`The scene of ${editor.nameOf(run)} is now the whole log.`, () => {
      Object.assign(scene, { startSeconds: 0, endSeconds: null });
    });
  }
  const remove = () => editor.undoably(`Removed ${editor.nameOf(run)}.`, () => removeRun(plan, run));
  return el(
    "div",
    {},
    fieldRow(start.element, end.element, group),
    el(
      "div",
      { class: "toolbar" },
      button("Use this scene for all runs", shareScene),
      button("Whole log", untrim),
      button("Remove run", remove, "button danger"),
    ),
    fold("Use as a validation run", fieldRow(role)),
  );
}

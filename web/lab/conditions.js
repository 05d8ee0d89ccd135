/** @import { Conditions, Findings, RunFindings } from "../lib/types.js" */
/** @import { Editor, View } from "./editor.js" */
import { el, setText } from "../lib/dom.js";
import { facts, fieldRow, note, textField } from "../lib/fields.js";

const CONDITIONS = new Map([
  ["resolution", "Resolution"],
  ["preset", "Preset"],
  ["driver", "Driver"],
  ["vsync", "VSync"],
  ["fullscreen", "Fullscreen"],
  ["application", "Application"],
  ["scene", "Scene"],
  ["cpu", "Processor"],
  ["gpu", "Graphics card"],
  ["ram", "Memory"],
  ["os", "Operating system"],
  ["tool", "Capture tool"],
  ["tool-settings", "Capture settings"],
]);

/** @param {RunFindings[]} runs @param {string} key */
export const conditionOf = (runs, key) => [...new Set(runs.flatMap((run) => run.conditions[key] || []))].join(" / ");

/** Whether any run lacks it, as the report would say. @param {RunFindings[]} runs @param {string} key */
const isMissing = (runs, key) => !runs.length || runs.some((run) => !run.conditions[key]);

/**
 * The conditions of a study, a group or a run. An empty field shows what holds without it.
 *
 * @param {Editor} editor @param {Conditions} own changed in place
 */
export function conditionFields(editor, own) {
  const inputs = [...CONDITIONS].map(([key, label]) => ({
    key,
    ...textField(label, own[key], (value) => {
      if (value) own[key] = value;
      else delete own[key];
      editor.changed();
    }),
  }));
  const element = editor.editable ? fieldRow(...inputs.map((each) => each.element)) : el("div");
  /** @param {RunFindings[]} runs */
  function fill(runs) {
    /** @param {string} key */
    const shown = (key) => [conditionOf(runs, key), isMissing(runs, key) && "missing"].filter(Boolean).join(" / ");
    for (const { key, input } of inputs) input.placeholder = shown(key);
    if (!editor.editable) element.replaceChildren(facts([...CONDITIONS].map(([key, label]) => [label, shown(key)])));
  }
  return { element, fill };
}

/** @type {View} */
export function specView(root, editor) {
  const { plan } = editor;
  const conditions = conditionFields(editor, plan.conditions);
  const missing = el("span", { class: "note" });
  const title = textField("Title", plan.title, (value) => {
    plan.title = value;
    editor.changed();
  });
  title.input.placeholder = "Named after its files";
  const absentList = note("");
  const help = note("Grey values come from the logs, groups or runs. The report lists what is missing as missing.");
  root.replaceChildren(
    el("summary", {}, editor.editable ? "Title and test spec " : "Test spec ", missing),
    ...(editor.editable ? [help, fieldRow(title.element)] : []),
    conditions.element,
    absentList,
  );
  return ({ findings }) => {
    const runs = findings.groups.flatMap((group) => group.runs);
    conditions.fill(runs);
    const absent = missingFromSpec(findings);
    setText(missing, absent.length ? `${absent.length} missing` : "complete");
    setText(absentList, absent.length ? `Missing: ${absent.join("; ")}.` : "");
  };
}

/** What the report's test spec lists as missing, with the groups if only some lack it. @param {Findings} findings */
function missingFromSpec({ groups, method }) {
  const keys = groups.flatMap((group) => group.runs.flatMap((run) => Object.keys(run.conditions)));
  const conditions = [...new Set([...CONDITIONS.keys(), ...keys])].flatMap((key) => {
    const label = CONDITIONS.get(key) ?? key;
    const lacking = groups.filter((group) => isMissing(group.runs, key)).map((group) => group.name);
    if (lacking.length === groups.length) return label;
    return lacking.length ? `${label} (${lacking.join(", ")})` : [];
  });
  return method.sceneSeconds === null ? [...conditions, "Expected scene, in the rules"] : conditions;
}

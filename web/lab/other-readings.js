/** @import { Choice, PlannedRun, ReadOptions } from "../lib/types.js" */
import { el } from "../lib/dom.js";
import { selectField } from "../lib/fields.js";

/**
 * Offers a log's owner the other ways to read it, such as the other programs in it.
 *
 * @param {import("./editor.js").Editor} editor @param {PlannedRun} run
 */
export function otherReadings(editor, run) {
  const upload = editor.owner.uploads.find(({ file, index }) => file === run.file && index === run.index);
  const choices = upload?.choices ?? [];
  const programs = choices.filter(({ options }) => options.process);
  const others = choices.filter((choice) => !programs.includes(choice));

  /** @param {string} label @param {Choice[]} list */
  function field(label, list) {
    if (!list.length) return "";
    /** @param {Choice} choice */
    const keysOf = ({ options }) => /** @type {(keyof ReadOptions)[]} */ (Object.keys(options));
    const chosen = list.findIndex((choice) => keysOf(choice).every((key) => run.read[key] === choice.options[key]));
    const names = [["-1", "Automatic"], ...list.map((choice, i) => [`${i}`, choice.label])];
    return selectField(label, names, `${chosen}`, (value) => {
      for (const key of list.flatMap(keysOf)) run.read[key] = null;
      Object.assign(run.read, list[Number(value)]?.options);
      editor.rearranged();
    });
  }

  return choices.length
    ? el("div", { class: "fields other-readings" }, field("Program to measure", programs), field("Read as", others))
    : "";
}

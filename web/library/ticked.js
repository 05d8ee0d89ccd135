/** @import { LibraryRun } from "../lib/types.js" */
import { counted } from "../findings/wording.js";
import { deleteRun } from "../lib/api.js";
import { confirmAction } from "../lib/confirm.js";
import { button, byId, el, setText } from "../lib/dom.js";
import { fieldRow, keepingPlace, textField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { projectPath } from "../lib/library.js";
import { query, request } from "../lib/request.js";
import { sidesOf } from "./sides.js";

/**
 * What can be done with the ticked runs.
 *
 * @param {string} project @param {LibraryRun[]} runs
 * @param {{tickAll: (() => Promise<void>) | null, clear: () => void, onChanged: () => void}} list
 */
export function showTicked(project, runs, { tickAll, clear, onChanged }) {
  const root = byId("ticked");
  const status = el("p", { class: "note", role: "status" }, runs.length ? `${counted(runs.length, "run")} ticked` : "");

  /** @param {string} label @param {() => Promise<unknown>} action @param {string} [className] */
  const tool = (label, action, className) =>
    button(label, () => action().catch((error) => setText(status, format.reason(error))), className);

  async function compare() {
    setText(status, "Comparing…");
    const groups = sidesOf(runs).map(({ name, ids }) => ({ name, runs: ids.map((id) => ({ file: `run:${id}` })) }));
    const json = JSON.stringify({
      title: [...groups.map(({ name }) => name).join(" vs ")].slice(0, 200).join(""),
      groups,
    });
    const study = await request(`/api/v1/studies?${query({ project })}`, { method: "POST", json });
    location.assign(`/studies/${study.id}`);
  }

  async function relabel() {
    const labels = await askForLabel(runs.length);
    if (!labels) return;
    const json = JSON.stringify({ runs: runs.map(({ id }) => id), labels });
    await request(`${projectPath(project)}/runs`, { method: "PATCH", json });
    clear();
    onChanged();
  }

  async function remove() {
    const text = "Their frames are erased, also in studies. Published views keep their figures. This cannot be undone.";
    if (!(await confirmAction({ title: `Delete ${counted(runs.length, "run")}?`, text, action: "Delete" }))) return;
    for (const { id } of runs) await deleteRun(id, "");
    clear();
    onChanged();
  }

  const tools = [
    tool("Compare", compare, "button primary"),
    tool("Label…", relabel),
    tool("Delete", remove, "button danger"),
    button("Untick", clear),
  ];
  keepingPlace(root, () =>
    root.replaceChildren(...(runs.length ? tools : []), tickAll ? tool("Tick all", tickAll) : "", status),
  );
}

/** @param {number} count @returns {Promise<Record<string, string> | null>} */
function askForLabel(count) {
  const [name, value] = [textField("Label", ""), textField("Value", "")];
  name.input.required = true;
  name.input.placeholder = "driver";
  const form = el(
    "form",
    { method: "dialog" },
    el("h2", { id: "dialog-title" }, `Label ${counted(count, "run")}`),
    fieldRow(name.element, value.element),
    el("p", {}, "An empty value takes the label away."),
    el(
      "div",
      { class: "actions" },
      button("Cancel", () => dialog.close()),
      el("button", { class: "button primary", value: "yes" }, "Set"),
    ),
  );
  const dialog = el("dialog", { "aria-labelledby": "dialog-title" }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue ? { [name.input.value]: value.input.value } : null);
    }),
  );
}

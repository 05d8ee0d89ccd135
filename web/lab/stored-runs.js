import { counted } from "../findings/wording.js";
import { fetchRun } from "../lib/api.js";
import { button, el, setText } from "../lib/dom.js";
import { fieldRow, note, textField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { ownRuns } from "../lib/own-runs.js";

const RUN_ID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;

/**
 * Offers this browser's pacing tests, and takes the link of any other run.
 *
 * @param {HTMLElement} root @param {(ids: string[]) => void} onAdd
 */
export function createStoredRuns(root, onAdd) {
  const own = ownRuns().flatMap(({ id, startedAt, stress, stats }) => {
    if (!stats) return [];
    const box = el("input", { type: "checkbox", value: id });
    const name = `${format.dateTime(startedAt)} · ${format.capitalized(stress)} · ${format.decimal(stats.averageFps)} FPS`;
    return [{ box, element: el("label", { class: "tick" }, box, name) }];
  });
  const link = textField("A run's link", "", () => {});
  link.input.placeholder = `${location.origin}/runs/…`;
  link.input.addEventListener("keydown", ({ key }) => key === "Enter" && add());
  const outcome = el("p", { class: "note", role: "status" });

  let adding = false;
  async function add() {
    if (adding) return;
    adding = true;
    await addChosen();
    adding = false;
  }

  async function addChosen() {
    const linked = link.input.value.match(RUN_ID)?.[0];
    if (link.input.value.trim() && !linked) return setText(outcome, "That is not a run's link.");
    const ids = [...own.flatMap(({ box }) => (box.checked ? box.value : [])), ...(linked ? [linked] : [])];
    if (!ids.length) return setText(outcome, "Tick a run or paste a link first.");
    try {
      if ((await Promise.all(ids.map(fetchRun))).includes(null)) throw new Error("This server has no such run.");
    } catch (error) {
      return setText(outcome, `Nothing was added. ${format.reason(error)}`);
    }
    onAdd(ids);
    for (const { box } of own) box.checked = false;
    link.input.value = "";
    setText(outcome, `${counted(ids.length, "run")} added.`);
  }

  root.replaceChildren(
    el("summary", {}, "Add runs of the pacing test"),
    ...(own.length ? own.map(({ element }) => element) : [note("This browser has no finished runs.")]),
    fieldRow(link.element, button("Add runs", add)),
    outcome,
  );
}

/** @import { LargeRun } from "./types.js" */
import { counted } from "../findings/wording.js";
import { runPagePath } from "../lib/api.js";
import { confirmAction } from "../lib/confirm.js";
import { button, el, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { deleteAnyRun } from "./api.js";

/** Names the runs that an answer left out. @param {LargeRun[]} runs @param {() => void} onDeleted */
export function largeRunsNotice(runs, onDeleted) {
  if (!runs.length) return "";
  return el(
    "div",
    { class: "notice large-runs" },
    el("strong", {}, `Left out: ${counted(runs.length, "run")}`),
    " too large for the memory that the fleet may use.",
    el("ul", {}, ...runs.map((run) => item(run, onDeleted))),
  );
}

/** @param {LargeRun} run @param {() => void} onDeleted */
function item({ id, label, startedAt }, onDeleted) {
  const name = label || "Unnamed run";
  const failure = el("span", { role: "alert" });
  const remove = button("Delete", async () => {
    const text = `“${name}” and its frames will be gone for everyone. This cannot be undone.`;
    if (!(await confirmAction({ title: "Delete this run?", text, action: "Delete" }))) return;
    remove.disabled = true;
    await deleteAnyRun(id).then(onDeleted, (error) => setText(failure, format.reason(error)));
    remove.disabled = false;
  });
  remove.ariaLabel = `Delete ${name}`;
  const time = el("time", { datetime: startedAt }, format.dateTime(startedAt));
  return el("li", {}, el("span", {}, el("a", { href: runPagePath(id) }, name), " ", time), remove, failure);
}

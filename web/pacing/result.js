import { fetchRun } from "../lib/api.js";
import { button, byId, el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { forget, isDeleted, onRunsChangedElsewhere } from "../lib/own-runs.js";

/**
 * What the page adds once a run is saved.
 *
 * @param {(id: string) => void} onDeleted
 */
export function createResult(onDeleted) {
  const record = byId("record");
  /** @type {string | undefined} */
  let shownId;
  let removeDetail = () => {};

  function clear() {
    shownId = undefined;
    record.hidden = true;
    record.replaceChildren();
    removeDetail();
  }

  /** @param {string} id */
  async function show(id) {
    clear();
    shownId = id;
    try {
      // These are left out of the first load, since only a saved run needs them.
      const [run, { showFrameDetail }, { createRunRecord }] = await Promise.all([
        fetchRun(id),
        import("../lib/frame-detail.js"),
        import("../lib/run-record.js"),
      ]);
      if (shownId !== id) return;
      if (!run) {
        forget(id);
        return onDeleted(id);
      }
      createRunRecord(record, id, () => onDeleted(id))(run);
      removeDetail = showFrameDetail(byId("detail"), run);
    } catch (error) {
      if (shownId !== id) return;
      const text = el("p", {}, `The saved run could not be loaded. ${format.reason(error)}`);
      record.append(
        el(
          "div",
          { class: "offer" },
          text,
          button("Try again", () => show(id)),
        ),
      );
    }
    record.hidden = false;
  }

  onRunsChangedElsewhere(async () => {
    const id = shownId;
    if (id && (await isDeleted(id))) onDeleted(id);
  });

  return { show, clear, shows: (/** @type {string} */ id) => shownId === id };
}

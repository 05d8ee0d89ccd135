import { intervalsPath, recordingPath, spotSampleWarning } from "./api.js";
import { button, cardHead, el, setText } from "./dom.js";
import * as format from "./format.js";
import { deleteOwnRun, ownRun } from "./own-runs.js";
import { mayEdit } from "./session.js";

/** @typedef {import("./types.js").Run} Run */

const COARSE_CLOCK_MS = 0.5;

/** The tags that the pacing test sets, in the order shown. @type {Map<string, [string, (value: string) => string]>} */
const CONDITIONS = new Map([
  ["stress", ["Stress", format.capitalized]],
  ["duration", ["Duration", format.capitalized]],
  ["viewport", ["Viewport", (value) => value.replace("x", " × ")]],
  ["pixelRatio", ["Pixel ratio", (value) => value]],
]);

/** @param {Run} run @returns {string[][]} */
function conditions(run) {
  const { tags, stats, refreshHz, clockStepMs } = run;
  return [
    ...[...CONDITIONS].filter(([tag]) => tag in tags).map(([tag, [name, show]]) => [name, show(tags[tag])]),
    ...(spotSampleWarning(run) ? [] : [["Measured", `${format.decimal(stats.durationMs / 1000)} s`]]),
    ...(refreshHz ? [["Browser refresh", `${format.decimal(refreshHz)} Hz`]] : []),
    ...(clockStepMs ? [["Clock step", `${clockStepMs} ms`]] : []),
    ...Object.entries(tags).filter(([tag]) => !CONDITIONS.has(tag)),
  ];
}

/** @param {Run} run */
function cautions({ refreshHz, clockStepMs, unverified }) {
  const found = unverified
    ? ["Unverified: it came with a key that is public in an app, so anyone could have sent it."]
    : [];
  if (clockStepMs && clockStepMs >= COARSE_CLOCK_MS) {
    found.push(
      `The browser's clock moves in steps of ${clockStepMs} ms, so even a flawless run looks a little uneven.`,
    );
  }
  if (refreshHz && refreshHz < 40) {
    found.push("The browser ran below 40 Hz while idle. Power saving or other work may have held it back.");
  }
  return found;
}

/**
 * A run's conditions, download and, for whoever may, Delete.
 *
 * @param {HTMLElement} root
 * @param {string} id
 * @param {() => void} onDeleted
 * @returns {(run: Run) => void}
 */
export function createRunRecord(root, id, onDeleted) {
  const outcome = el("p", { class: "warning", role: "alert" });
  const facts = el("div");
  const own = ownRun(id);

  async function remove() {
    try {
      if (await deleteOwnRun(own ?? { id, token: "" })) onDeleted();
    } catch (error) {
      setText(outcome, `The run was not deleted. ${format.reason(error)}`);
    }
  }

  const deletion = button("Delete", remove, "button danger");
  const actions = el(
    "div",
    { class: "actions" },
    el("a", { class: "button", href: intervalsPath(id), download: `frametail-${id}.csv` }, "Download CSV"),
    el("a", { class: "button", href: recordingPath(id), download: `frametail-${id}.json` }, "Download recording"),
    own ? deletion : "",
  );
  root.replaceChildren(cardHead("This run", actions), facts, outcome);

  return (run) => {
    if (run.project) mayEdit(run.project).then((may) => may && !deletion.isConnected && actions.append(deletion));
    const rows = conditions(run).map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value)));
    facts.replaceChildren(
      el("dl", { class: "conditions" }, ...rows),
      ...cautions(run).map((text) => el("p", { class: "notice" }, text)),
    );
  };
}
